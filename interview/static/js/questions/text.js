// Free text.
export { blank, mount } from "../text-field.js";
