// The Print button, and the QR code shown over the page. Without this, the code is a page of its own.

import { closest, find, make } from "./dom.js";

const UNANSWERED = `<h1 id="qr-title">No QR code</h1><p class="notice bad">The site did not answer. Your ruling is as it was.</p>`;

const dialog = make("dialog", { className: "qr-dialog" });
dialog.setAttribute("aria-labelledby", "qr-title");
dialog.innerHTML = `<div></div><form method="dialog" class="qr-back"><button class="button" autofocus>Close</button></form>`;

let asking = false;

/** @param {HTMLAnchorElement} link */
async function showCode(link) {
  if (asking || dialog.open) return;
  asking = true;
  const code = await codeAt(link.href);
  asking = false;
  if (!code) return location.assign(link.href); // The page itself says what is wrong.
  dialog.children[0].replaceWith(code);
  if (!dialog.isConnected) document.body.append(dialog);
  dialog.showModal();
  // An entry of its own, so that Back closes the code and undoes no edit.
  history.pushState({ showsCode: true }, "");
}

/** @param {string} address */
async function codeAt(address) {
  try {
    const page = await (await fetch(address, { method: "POST" })).text();
    return find(new DOMParser().parseFromString(page, "text/html"), ".qr");
  } catch {
    return make("div", { className: "qr stack-tight", innerHTML: UNANSWERED });
  }
}

document.addEventListener("click", (event) => {
  const link = closest(event.target, "a[data-qr]", HTMLAnchorElement);
  // Safari before 15.4 has no dialogs.
  if (link && "showModal" in dialog && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    showCode(link);
  } else if (closest(event.target, "[data-print]")) {
    print();
  } else if (event.target === dialog && event.detail < 2) {
    dialog.close();
  }
});
dialog.addEventListener("close", () => history.state?.showsCode && history.back());
addEventListener("popstate", () => dialog.open && dialog.close());
