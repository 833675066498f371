import { errors } from "./ru-errors.js";

/** @type {Record<string, string>} */
const WAYS = { U: "вверх", D: "вниз", L: "влево", R: "вправо" };
const PLURALS = new Intl.PluralRules("ru");

/**
 * @param {number} count
 * @param {Record<string, string>} forms for 1, for 2 and for 5
 */
const plural = (count, forms) => forms[PLURALS.select(count)];
/** @type {(count: number, metric: string) => string} */
const moves = (count, metric) =>
  (metric === "slides" ? "сдвиг" : "ход") + plural(count, { one: "", few: "а", many: "ов" });
/** @param {number} count */
const tiles = (count) => plural(count, { one: "фишка", few: "фишки", many: "фишек" });
/** @param {number} count */
const parity = (count) => (count % 2 ? "нечётное" : "чётное");

/** @type {typeof import("./en.js").en} */
export const ru = {
  title: "slidebase: пятнашки с базой решений",
  boards: "Поля",
  otherBoard: "Другое…",
  tablebase: "База решений",
  settings: "Настройки и клавиши",

  game: "Игра",
  board: "Игровое поле",
  boardHelp: "Стрелки двигают фишку, а вместе с Shift — целый ряд. Z отменяет ход.",
  moves: "Ходы",
  slides: "Сдвиги",
  time: "Время",
  left: "До цели",
  shuffle: "Перемешать",
  restart: "К началу",
  undo: "Отменить",
  redo: "Вернуть",
  step: "Шаг",
  solve: "Решить",
  stop: "Стоп",
  solved: "Собрано!",
  solvedWithHelp: "Собрано с подсказкой",
  editingHint: "Выберите две клетки",
  lastGame: "К прошлой партии",
  newPosition: "Новая позиция",
  tileAt: (name, row, column) => `${name ? `Фишка ${name}` : "Пустая клетка"}, ряд ${row}, столбец ${column}`,
  slid: (name, way, count) => `${count > 1 ? `${count} ${tiles(count)}` : `Фишка ${name}`} ${WAYS[way]}`,

  puzzle: "Головоломка",
  goal: "Цель",
  goalUsual: "Обычная",
  goalLast: "Пусто в конце",
  goalFirst: "Пусто в начале",
  goalSnail: "Улитка",
  goalTopRow: "Верхний ряд",
  goalLeftColumn: "Левый столбец",
  goalFringe: "Верхний ряд и левый столбец",
  goalRows: "Каждая в своём ряду",
  goalColumns: "Каждая в своём столбце",
  nextRow: "Следующий ряд",
  ownWords: "Слова или цвета…",
  wordsTitle: "Своя цель",
  wordsHint:
    "Запишите цель по рядам: буквами, словами или названиями цветов, а пустую клетку — нулём. Одинаковые фишки " +
    "заменяют друг друга, а знак ? означает любую фишку.",
  wordsSample: "белый белый белый\nсиний синий синий\nкрасный красный 0",
  rateYourMind:
    "Переставлены только две последние буквы — совсем как в нерешаемой задаче Сэма Лойда. Но здесь по две буквы R " +
    "и A. Если поменять местами ещё и две одинаковые буквы, этого не будет видно, а два обмена сделать можно. " +
    "Ловушка в том, что все R и A хочется оставить там, где они уже стоят.",
  goalCustom: "Своя",
  metric: "Что считать",
  metricTiles: "Каждую фишку",
  metricSlides: "Сдвиги ряда",
  speed: "Скорость решения",
  speedSlow: "Медленно",
  speedNormal: "Обычно",
  speedFast: "Быстро",
  speedTimelapse: "Ускоренно",
  exactDistance: "Точное число ходов до цели",
  needsFullTable: "Нужна полная таблица",
  deal: "Задать",
  look: "Вид фишек",
  lookNumbers: "Числа",
  lookLetters: "Буквы",
  lookColours: "Цвета",
  lookPicture: "Картинка",
  letterSample: "АБВ",
  alphabet: "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭЮЯ",
  loyd: "14-15 Сэма Лойда",
  savePng: "Скачать PNG",

  position: "Позиция",
  positionHint: "Вставьте позицию в любой записи",
  copyLink: "Копировать ссылку",
  copied: "Скопировано",
  load: "Открыть",
  swapTiles: "Переставить",
  makeGoal: "Сделать эту позицию целью",
  replayMoves: "Ходы из этой позиции",
  replay: "Сыграть",
  notation: "Запись ходов",
  notationBlank: "Пустая клетка",
  notationTile: "Ход фишки",
  notationNumbers: "Номера фишек",
  notationHelp: {
    blank: "Пустая клетка идёт: U — вверх, D — вниз, L — влево, R — вправо.",
    tile: "Фишка идёт: U — вверх, D — вниз, L — влево, R — вправо. L2 — две фишки сразу.",
    numbers: "Каждое число — номер фишки, которую нужно сдвинуть.",
  },

  shapeTitle: "Другое поле",
  width: "Ширина",
  height: "Высота",
  shapeHint: "Нажмите на клетку, чтобы вырезать её: фишки через неё не пройдут.",
  shapeTooLarge: (side) =>
    `Стороны — от 1 до 100. Вырезать клетки можно на поле до ${side}×${side}; для большего вставьте позицию со знаками #.`,
  holeAt: (row, column) => `Вырез: ряд ${row}, столбец ${column}`,
  cancel: "Отмена",
  play: "Играть",

  arrows: "Стрелка указывает,",
  arrowsTile: "куда идёт фишка",
  arrowsBlank: "куда идёт пустая клетка",
  theme: "Тема",
  themeLight: "Светлая",
  themeDark: "Тёмная",
  language: "Язык",
  automatic: "Авто",
  keySlide: "Сдвинуть фишку",
  keyLine: "Сдвинуть весь ряд",
  keyUndo: "Отменить, вернуть",
  keyEscape: "Остановить; выйти из поля ввода",
  keyLoad: "Открыть набранную позицию",
  done: "Готово",

  proven: "Минимум доказан",
  unproven: "Минимум не доказан",
  searching: "идёт поиск…",
  movesLeft: (count, metric) => `${moves(count, metric)} до цели`,
  atLeast: (count) => `Число ходов в любом решении — не меньше ${count}.`,
  legalMoves: "Возможные ходы и расстояние до цели после каждого",
  closer: "ближе",
  level: "так же",
  farther: "дальше",
  thenLeft: (count) => `ещё ${count}`,
  suggested: "совет",
  copyLine: "Копировать решение",
  searchLonger: (seconds) => `Искать ${seconds} с`,

  unsolvable: "Решения нет",
  loydStory: "Сэм Лойд обещал 1000 долларов тому, кто вернёт 14 и 15 на свои места. Он ничем не рисковал.",
  parityRule:
    "Сосчитайте обмены, которыми можно упорядочить поле, и шаги от пустой клетки до её места. Каждый ход меняет " +
    "оба числа на единицу. В конце оба равны нулю, значит, их чётность должна совпадать.",
  parityCounts: (swaps, steps) =>
    `Здесь число обменов — ${swaps} (${parity(swaps)}), а шагов — ${steps} (${parity(steps)}). ` +
    "Сдвиньте любую фишку: чётность так и останется разной.",
  parityInRoom:
    "В одной из частей поля нужно нечётное число обменов, а пустая клетка, вернувшись на место, всегда делает чётное.",
  shutIn: (tile) => `Фишка ${tile} заперта: в тупике и в проходе шириной в одну клетку фишкам не разминуться.`,
  ringOrder: (tile) => `Фишка ${tile} нарушает порядок на кольце, где фишки ходят по кругу, но не обгоняют друг друга.`,
  solvableUnder: (goal) => `Достижима цель «${goal}»`,

  review: "Ваша партия",
  played: "Сделано",
  fewest: "Минимум",
  lost: "Лишних",
  flawless: "Ни одного лишнего хода: это кратчайшее решение.",
  mistakesHint: "Выберите ход, чтобы вернуться к нему.",
  partlyProven: "Доказать минимум для всей партии не удалось, поэтому разобран только её конец.",
  tooLongToReview: "Партия слишком длинна для разбора.",
  reviewChart: "Расстояние до цели после каждого хода партии",
  moveNumber: (number) => `Ход ${number}`,
  betterTile: (played, better) => `сдвинули ${played}, а стоило ${better}`,
  alreadySolved: "поле уже было собрано",

  census: "Все позиции",
  logScale: "Лог. шкала",
  histogram: "Число позиций на каждом расстоянии от цели",
  states: "Решаемых",
  mean: "В среднем",
  diameter: "Максимум",
  atGoal: "Это цель. Нажмите на столбец, чтобы сыграть позицию на таком расстоянии.",
  amongEasiest: "Это одна из самых лёгких позиций.",
  harderThan: (share) => `${share} всех позиций ближе к цели, чем эта.`,
  asFar: (count) => `Позиций на том же расстоянии: ${count}.`,
  pointedBar: (count, distance, clicks) =>
    `Позиций на расстоянии ${distance}: ${count}.${clicks ? " Нажмите, чтобы сыграть одну из них." : ""}`,
  playPointed: "Сыграть одну из них",
  hardest: (distance, metric) => `Самые трудные: ${distance} ${moves(distance, metric)}`,

  tableMissing: "Таблицы для этого поля ещё нет",
  betterTable: "Можно построить таблицу получше",
  offerFull:
    "В таблице записано расстояние до цели из любой позиции. Она строится один раз и остаётся на этом устройстве.",
  offerPatterns:
    "С таблицами шаблонов поиск идёт намного быстрее. Они строятся один раз и остаются на этом устройстве.",
  offerLarger: "Большие таблицы быстрее решают трудные позиции. Они строятся один раз и остаются на этом устройстве.",
  takesMemory: (size) => `Для построения нужно ${size} памяти.`,
  build: (size) => `Построить (${size})`,
  building: (percent) => `Таблица строится: ${percent}`,
  playMeanwhile: "А пока можно играть.",

  errors,
  errorOffline: errors.offline({}),
  tryAnotherNotation: "В другой записи эти ходы возможны: выберите её в списке.",
  errorPicture: "Браузер не может открыть этот файл как картинку.",
  errorBrowser: "Браузер не разрешил это сделать.",
  atLine: (line, sentence) => `Строка ${line}. ${sentence}`,
  atMove: (number, sentence) => `Ход ${number}. ${sentence}`,
  brokenLink: (sentence) => `Эту ссылку не удалось открыть. ${sentence}`,
};
