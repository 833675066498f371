// Two textbook methods: the cheapest assignment, and least squares.

/**
 * Gives each row a column of its own, at the least cost in all. It is the Hungarian method: each row in turn takes the
 * cheapest chain of displacements that ends at a free column, and prices keep every step of such a chain at 0 or more.
 * @param {number[][]} costs square
 * @returns {number[]} the row that each column is given to
 */
export function cheapestAssignment(costs) {
  const count = costs.length;
  const [rowPrices, columnPrices] = [Array(count).fill(0), Array(count + 1).fill(0)];
  // The extra column holds the row that is being placed.
  const owners = Array(count + 1).fill(-1);
  for (let placed = 0; placed < count; placed += 1) {
    const [distances, previous] = [Array(count + 1).fill(Infinity), Array(count + 1).fill(count)];
    const isReached = Array(count + 1).fill(false);
    let column = count;
    owners[count] = placed;
    while (owners[column] >= 0) {
      isReached[column] = true;
      const row = owners[column];
      let nearest = -1;
      for (let other = 0; other < count; other += 1) {
        if (isReached[other]) continue;
        const cost = costs[row][other] - rowPrices[row] - columnPrices[other];
        if (cost < distances[other]) [distances[other], previous[other]] = [cost, column];
        if (nearest < 0 || distances[other] < distances[nearest]) nearest = other;
      }
      const rise = distances[nearest];
      for (let other = 0; other <= count; other += 1) {
        if (isReached[other]) rowPrices[owners[other]] += rise;
        if (isReached[other]) columnPrices[other] -= rise;
        else distances[other] -= rise;
      }
      column = nearest;
    }
    for (; column !== count; column = previous[column]) owners[column] = owners[previous[column]];
  }
  return owners.slice(0, count);
}

/** @type {(first: Float32Array, second: Float32Array) => number} */
function dot(first, second) {
  let sum = 0;
  for (let at = 0; at < first.length; at += 1) sum += first[at] * second[at];
  return sum;
}

/** @type {(first: Float32Array, second: Float32Array) => Float32Array} */
export function product(first, second) {
  const products = new Float32Array(first.length);
  for (let at = 0; at < first.length; at += 1) products[at] = first[at] * second[at];
  return products;
}

/**
 * The multiples of `terms` whose sum is nearest to `wanted`.
 * @param {Float32Array[]} terms
 * @param {Float32Array} wanted
 * @param {Float32Array} weights of each element
 * @param {number} damping holds a multiple near 0 where the data say little of it
 */
export function leastSquares(terms, wanted, weights, damping) {
  const weighted = terms.map((term) => product(term, weights));
  const rows = weighted.map((term, at) => terms.slice(0, at + 1).map((other) => dot(term, other)));
  const equations = weighted.map((term, at) => {
    const products = terms.map((_, other) => rows[at][other] ?? rows[other][at]);
    return [...products.with(at, products[at] * (1 + damping) + 1e-9), dot(term, wanted)];
  });
  // The matrix is positive definite, so elimination needs no pivoting.
  equations.forEach((pivot, at) => {
    for (const equation of equations) {
      const factor = equation === pivot ? 0 : equation[at] / pivot[at];
      pivot.forEach((value, column) => (equation[column] -= factor * value));
    }
  });
  return equations.map((equation, at) => equation[terms.length] / equation[at]);
}
