// Free text.
export { blank, mount } from "#js/text-field.js";
