// Finding and making elements, and telling key presses apart.
import { fixDirection } from "#js/direction.js";

/**
 * The first match, which the templates guarantee.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector @param {ParentNode} [within] @param {new () => T} [type]
 * @returns {T}
 */
export function $(selector, within = document, type = undefined) {
  const found = find(selector, within, type);
  if (!found) throw new TypeError(selector);
  return found;
}

/**
 * The first match, if there is one.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector @param {ParentNode} [within] @param {new () => T} [type]
 * @returns {T | undefined}
 */
export function find(selector, within = document, type = undefined) {
  const found = within.querySelector(selector);
  return found instanceof (type ?? Element) ? /** @type {T} */ (found) : undefined;
}

/**
 * Every match.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector @param {ParentNode} [within] @param {new () => T} [type]
 * @returns {T[]}
 */
export function $$(selector, within = document, type = undefined) {
  const found = [...within.querySelectorAll(selector)];
  return /** @type {T[]} */ (type ? found.filter((each) => each instanceof type) : found);
}

/** The nearest match at or around an event's target. @param {string} selector @param {EventTarget | null | undefined} node */
export function closest(selector, node) {
  const found = node instanceof Element ? node.closest(selector) : null;
  return found instanceof HTMLElement ? found : undefined;
}

/**
 * A new element. Strings among its children are text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> & Record<`${string}-${string}`, string>} [properties]
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = undefined, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (name === "role" || name.includes("-")) made.setAttribute(name, String(value));
    else Object.assign(made, { [name]: value });
  }
  made.append(...children);
  return made;
}

/**
 * A button for an action of `Page.onAction`, or for a function of its own.
 * @param {string} text @param {string | (() => unknown)} action
 * @param {Partial<HTMLButtonElement> & Record<`${string}-${string}`, string>} [properties]
 */
export function button(text, action, properties = undefined) {
  const made = element("button", { type: "button", ...properties }, text);
  made.dataset.do = typeof action === "string" ? action : "";
  if (typeof action === "function") made.addEventListener("click", () => action());
  return made;
}

/** A copy of a `<template>`'s element. @param {string} id */
export function fromTemplate(id) {
  const { content } = $(`#${id}`, document, HTMLTemplateElement);
  return $("*", document.importNode(content, true));
}

/** Even the same text would cost a layout, and be read out again. @param {Element} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Even the same value would move the caret, and end a composition. @param {{value: string}} field @param {string} value */
export function setValue(field, value) {
  if (field instanceof HTMLTextAreaElement) fixDirection(field, value);
  if (field.value !== value) field.value = value;
  // In an engine that can't size a field by its content, a one-row field would hide all its lines but one.
  if (!(field instanceof HTMLTextAreaElement) || CSS.supports("field-sizing", "content")) return;
  if (field.scrollHeight > field.clientHeight) field.style.height = `${field.scrollHeight + 2}px`;
}

/**
 * A field that was rendered with text has its caret before that text, where nobody means to type.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export function moveCaretToEnd(field) {
  const { value } = field;
  if (!value || field === document.activeElement) return;
  // By a new value, since in WebKit a new selection can take the focus.
  field.value = "";
  field.value = value;
}

/** @param {EventTarget | null} node @returns {node is HTMLInputElement | HTMLTextAreaElement} */
export function isTextField(node) {
  if (node instanceof HTMLTextAreaElement) return true;
  return node instanceof HTMLInputElement && !["radio", "checkbox", "file", "range"].includes(node.type);
}

/** Whether a key belongs to an input method. Safari marks the last one only by its code. @param {KeyboardEvent} event */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/** For work that the first key needn't wait for. @param {() => void} work */
export const afterPaint = (work) => requestAnimationFrame(() => setTimeout(work));
