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
  tileNamed: (name) => `Фишка ${name}`,
  tilePlaced: (row, column) => `Фишка в ряду ${row}, столбце ${column}`,
  way: (way, count) => WAYS[way] + (count > 1 ? `, ${count} ${tiles(count)}` : ""),
  count: (count, metric) => `${count} ${moves(count, metric)}`,
  stageDone: "Этап пройден",
  unfinished: "Незаконченные партии",
  removeGame: "Удалить эту партию",

  follow: "Ход за ходом",
  leave: "Выйти из режима «Ход за ходом»",
  back: "Назад",
  next: "Дальше",
  timer: "Таймер",
  pace: "Время на один ход",
  then: "Затем",
  moveOf: (number, count) => `Ход ${number} из ${count}`,
  tilesAtOnce: (count) => `${count} ${tiles(count)} сразу`,
  wholeSolution: "Всё решение",
  followHelp:
    "Каждый ход сдвигает отмеченную фишку и все, что стоят между ней и пустой клеткой. Чтобы идти дальше, коснитесь " +
    "поля или нажмите →.",

  scanTitle: "По снимку",
  scanSolved: "Целая картинка",
  scanScrambled: "Ваше поле",
  scanWantsSolved: "Вставьте, перетащите или сфотографируйте собранную картинку. Она запомнится.",
  scanWantsScrambled: "Вставьте, перетащите или сфотографируйте головоломку, как она выглядит сейчас.",
  scanChoose: "Выбрать или снять…",
  scanAnother: "Другой снимок…",
  scanPrivate: "Снимки остаются на этом устройстве.",
  scanCorners: "Перетащите четыре метки в углы поля, чтобы сетка легла между фишками.",
  corners: ["Левый верхний угол", "Правый верхний угол", "Правый нижний угол", "Левый нижний угол"],
  scanBlank: "Место пустой клетки",
  topLeft: "Слева вверху",
  topRight: "Справа вверху",
  bottomLeft: "Слева внизу",
  bottomRight: "Справа внизу",
  asInGoal: "Как в цели",
  scanRead: "Найти фишки",
  scanUnlike: "Не похоже, что это одна головоломка. Проверьте ширину, высоту и углы на обоих снимках.",
  scanSure: "На поле показано то, что найдено на этом снимке. Если фишка стоит не там, переставьте её.",
  scanDoubts: "Фишки со знаком ? могут стоять не там. Сверьте их со снимком и выберите две, чтобы поменять местами.",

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
  stages: "Этап на пути к ней",
  goalRowCount: (count) => `${count} ряд${plural(count, { one: "", few: "а", many: "ов" })}`,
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
  metricTiles: "Ходы фишек",
  metricSlides: "Сдвиги ряда",
  speed: "Скорость решения",
  speedSlow: "Медленно",
  speedNormal: "Обычно",
  speedFast: "Быстро",
  speedTimelapse: "Очень быстро",
  exactDistance: "Число ходов до цели",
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
  copyReplay: "Копировать ссылку на повтор партии",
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
  shapeTooLarge: (side, holes) =>
    `Вырезать клетки можно на поле до ${side}×${side}; для большего вставьте позицию со знаками #.` +
    (holes > 0 ? ` Сделанные вырезы (${holes}) сохранятся.` : ""),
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
  atLeast: (count) => `Длина любого решения — от ${count}.`,
  legalMoves: "Возможные ходы и расстояние до цели после каждого",
  closer: "ближе",
  level: "так же",
  farther: "дальше",
  thenLeft: (count) => `ещё ${count}`,
  suggested: "совет",
  solutionHelp: "Какую фишку сдвинуть и куда она идёт.",
  copySolution: "Копировать решение",
  shorterFound: (saving, isProven) =>
    `Есть решение на ${saving} короче${isProven ? ", и это доказанный минимум" : ""}.`,
  takeShorter: "Перейти на него",
  searchLonger: (seconds) => `Искать ${seconds} с`,

  unsolvable: "Решения нет",
  loydStory: "Сэм Лойд обещал 1000 долларов тому, кто вернёт 14 и 15 на свои места. Он ничем не рисковал.",
  parityRemedy:
    "Поменяйте местами любые две фишки, и решение появится. Если позиция списана с настоящей головоломки, поищите ошибку.",
  parityRule:
    "Сосчитайте обмены, которыми можно упорядочить поле, и шаги от пустой клетки до её места. Каждый ход меняет " +
    "оба числа на единицу. В конце оба равны нулю, значит, их чётность должна совпадать.",
  parityCounts: (swaps, steps) =>
    `Здесь число обменов — ${swaps} (${parity(swaps)}), а шагов — ${steps} (${parity(steps)}). ` +
    "Сдвиньте любую фишку: чётность так и останется разной.",
  parityInPart:
    "В одной из частей поля нужно нечётное число обменов, а пустая клетка, вернувшись на место, всегда делает чётное.",
  shutIn: (tile) => `${tile} заперта: в тупике и в проходе шириной в одну клетку фишкам не разминуться.`,
  ringOrder: (tile) => `${tile} нарушает порядок на кольце, где фишки ходят по кругу, но не обгоняют друг друга.`,
  solvableUnder: (goal) => `Достижима цель «${goal}»`,

  review: "Ваша партия",
  reviewOfStage: "Ваша партия до этого этапа",
  played: "Сделано",
  fewest: "Минимум",
  lost: "Лишних",
  flawless: "Ни одного лишнего хода: это кратчайшее решение.",
  flawlessSoFar: "Пока ни одного лишнего хода.",
  mistakesHint: "Выберите ход, чтобы вернуться к нему.",
  partlyProven: "Доказать минимум для всей партии не удалось, поэтому разобран только её конец.",
  tooLongToReview: "Партия слишком длинна для разбора.",
  reviewChart: "Расстояние до цели после каждого хода партии",
  moveNumbers: (first, last) => (first === last ? `Ход ${first}` : `Ходы ${first}–${last}`),
  betterMove: ["сдвинули", ", а надо было ", ""],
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
  building: (size, percent) => `Строится таблица для ${size}: ${percent}`,
  tableOf: (size) => `Таблица для ${size}`,
  buildInterrupted: "Таблица не достроена: сервер или вкладку, где она строилась, закрыли или перезапустили.",
  notNow: "Не сейчас",
  playMeanwhile: "А пока можно играть.",

  errors,
  errorOffline: errors.offline({}),
  tryAnotherNotation: "В другой записи эти ходы возможны: выберите её в списке.",
  errorPicture: "Браузер не может открыть этот файл как картинку.",
  pictureNotKept: "Браузер не сохранил картинку: она пропадёт, когда вы закроете вкладку.",
  pictureLost: "Картинки этой партии в браузере больше нет. Выберите её снова кнопкой «Картинка».",
  needsPosition: "Сначала введите или вставьте позицию.",
  needsMoves: "Сначала введите или вставьте ходы.",
  needsDistance: "Укажите целое число ходов, от нуля и больше.",
  needsPicture: "Сначала выберите снимок.",
  needsRows: "Пишите каждый ряд цели с новой строки, фишки — через пробел, а пустую клетку — нулём.",
  needsCells: "На поле должны остаться хотя бы две невырезанные клетки.",
  needsSides: (least, most) => `Ширина и высота — целые числа от ${least} до ${most}.`,
  errorBrowser: "Браузер не разрешил это сделать.",
  atLine: (line, sentence) => `Строка ${line}. ${sentence}`,
  atMove: (number, sentence) => `Ход ${number}. ${sentence}`,
  brokenLink: (sentence) => `Эту ссылку не удалось открыть. ${sentence}`,
};
