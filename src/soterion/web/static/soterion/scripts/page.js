// What every page needs. The server decides everything; these only carry taps to it and show its answers.
import "./dialog.js";
import "./keypad.js";
import "./sending.js";
import "./theme.js";
