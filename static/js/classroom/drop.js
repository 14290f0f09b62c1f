// A class list that is dropped anywhere on the page goes straight to its preview.

const input = document.getElementById("roster-file");
const hasFiles = (event) => event.dataTransfer.types.includes("Files");

// A server may hang up on a large upload, and the browser would then show only its own error.
function checkSize() {
  input.setCustomValidity(input.files[0]?.size > input.dataset.most ? input.dataset.textTooLarge : "");
}

input.addEventListener("change", checkSize);
addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  input.classList.add("over");
});
addEventListener("dragleave", () => input.classList.remove("over"));
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  input.classList.remove("over");
  input.files = event.dataTransfer.files;
  checkSize();
  input.form.requestSubmit();
});
