// What the viewer has set with a `data-option` control, such as textbook boxes. It holds for every player in the tab.

const STORED_AS = "cart-stepper-options-1";

/** @type {() => Map<string, string>} */
function storedOptions() {
  try {
    return new Map(JSON.parse(sessionStorage.getItem(STORED_AS) ?? "[]"));
  } catch {
    return new Map(); // a notebook's frame has no storage
  }
}

const options = storedOptions();

export const chosenOptions = () => [...options].sort();

/** Without a value, it is switched on or off.
 * @type {(name: string, value?: string) => void} */
export function setOption(name, value) {
  if (value === undefined && options.has(name)) options.delete(name);
  else options.set(name, value ?? "on");
  try {
    sessionStorage.setItem(STORED_AS, JSON.stringify([...options]));
  } catch {
    // It then lasts until the page is closed.
  }
}
