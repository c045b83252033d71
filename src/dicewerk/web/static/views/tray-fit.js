// Sizing the dice to the room that the tray has for them.

const SMALLEST_DIE = 22; // in pixels; below that the dice scroll
const SCROLLING_DIE = 32; // for a long story, where shrinking would not spare the scrolling
const SMALL_DIE = 44; // the least that a thumb hits well
const LARGEST_DIE = 168;
const MOST_IN_A_STORY = 200;
const MOST_IN_A_ROW = 12;
const ROW_SHARE = 0.72; // one row reads better than a broken one, and is worth dice of this share of the size

/** Set `--size` on the stage to the largest size at which its content fits. If none does, the stage scrolls. */
export function fitDice(stage) {
  const content = stage.firstElementChild;
  const { offsetWidth: width, offsetHeight: height } = stage;
  const count = Math.max(1, stage.querySelectorAll(".die").length);
  const fitsAt = (size) => {
    stage.style.setProperty("--size", `${size}px`);
    stage.classList.toggle("small", size < SMALL_DIE);
    return content.offsetHeight <= height && [content, ...content.children].every((part) => part.offsetWidth <= width);
  };
  const largest = (least, most) => {
    while (least < most) {
      const size = Math.ceil((least + most) / 2);
      if (fitsAt(size)) least = size;
      else most = size - 1;
    }
    return least;
  };
  stage.classList.remove("scrolls", "one-row");
  let size = largest(SMALLEST_DIE, Math.floor(Math.min(LARGEST_DIE, width / 3, Math.sqrt((width * height) / count))));
  if (count <= MOST_IN_A_ROW) {
    const least = Math.max(Math.min(size, SMALL_DIE), Math.round(size * ROW_SHARE));
    stage.classList.add("one-row");
    if (fitsAt(least)) size = largest(least, size);
    else stage.classList.remove("one-row");
  }
  const scrolls = !fitsAt(size);
  if (content.offsetHeight > 1.6 * height && count <= MOST_IN_A_STORY) fitsAt(SCROLLING_DIE);
  stage.classList.toggle("scrolls", scrolls);
  if (scrolls) stage.tabIndex = 0;
  else stage.removeAttribute("tabindex");
}
