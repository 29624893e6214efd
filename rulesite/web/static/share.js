// The Print button, and the QR code shown over the page. Without this, the code is a page of its own.

const UNANSWERED = `<h1 id="qr-title">No QR code</h1><p class="notice bad">The site did not answer. Your ruling is as it was.</p>`;

const dialog = document.createElement("dialog");
dialog.className = "qr-dialog";
dialog.setAttribute("aria-labelledby", "qr-title");
dialog.innerHTML = `<div></div><form method="dialog" class="qr-back"><button class="button" autofocus>Close</button></form>`;

let asking = false;

async function showCode(link) {
  if (asking || dialog.open) return;
  asking = true;
  const code = await codeAt(link.href);
  asking = false;
  if (!code) return location.assign(link.href); // The page itself says what is wrong.
  dialog.firstChild.replaceWith(code);
  if (!dialog.isConnected) document.body.append(dialog);
  dialog.showModal();
  // An entry of its own, so that Back closes the code and undoes no edit.
  history.pushState({ showsCode: true }, "");
}

async function codeAt(address) {
  try {
    const page = await (await fetch(address, { method: "POST" })).text();
    return new DOMParser().parseFromString(page, "text/html").querySelector(".qr");
  } catch {
    return Object.assign(document.createElement("div"), { className: "qr stack-tight", innerHTML: UNANSWERED });
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-qr]");
  // Safari before 15.4 has no dialogs.
  if (link && dialog.showModal && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    showCode(link);
  } else if (event.target.closest("[data-print]")) {
    print();
  } else if (event.target === dialog && event.detail < 2) {
    dialog.close();
  }
});
dialog.addEventListener("close", () => history.state?.showsCode && history.back());
addEventListener("popstate", () => dialog.open && dialog.close());
