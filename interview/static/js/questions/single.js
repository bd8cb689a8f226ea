// One option, or the write-in.
export { blank, mount } from "#js/questions/choice.js";
