// The table's page, which only watches.
import { follow } from "./page.js";

document.documentElement.classList.add("tv-size");
follow(() => {});
