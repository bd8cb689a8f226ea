// One option, or the write-in.
export { blank, mount } from "./choice.js";
