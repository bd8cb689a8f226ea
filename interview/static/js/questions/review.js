import { blank as choice } from "./choice/entry.js";

export { mount } from "./choice.js";
export const blank = { ...choice, comments: [], viewed: [] };
