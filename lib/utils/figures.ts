/** Such as "12,500". */
export const figure = new Intl.NumberFormat("en").format;

/** Such as "1 project" or "12,500 projects". */
export const counted = (count: number, one: string, many = `${one}s`) =>
  `${figure(count)} ${count === 1 ? one : many}`;
