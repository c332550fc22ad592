// What every page needs. The server decides everything; these only carry taps to it and show its answers.
import "./double-taps.js";
import "./focus.js";
import "./skips.js";
import "./forms.js";
import "./keypad.js";
import "./previews.js";
import "./times.js";
