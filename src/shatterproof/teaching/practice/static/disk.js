// Not a module, as a browser runs none from the disk.
if (location.protocol === "file:") document.getElementById("disk").hidden = false;
