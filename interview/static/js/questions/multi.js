// Any number of options, and a write-in.
export { blank, mount } from "#js/questions/choice.js";
