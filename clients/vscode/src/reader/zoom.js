// How large a page is shown: a percentage, or fitted to the tab.

const PERCENTAGES = [50, 67, 80, 100, 125, 150, 200, 250];
/** Pixels of image at 100%: twice the width that reader.css gives it, for sharp screens. */
const IMAGE_WIDTH = 1600;

/**
 * Text flows to fit, so only an image has anything to be fitted.
 * @param {boolean} isImage
 * @returns {[string, string][]}
 */
function zoomLabels(isImage) {
  const fits = isImage ? { width: "Fit width", page: "Fit page" } : {};
  /** @type {[string, string][]} */
  const sizes = PERCENTAGES.map((size) => [`${size}`, `${size}%`]);
  return [...Object.entries(fits), ...sizes];
}

/**
 * @param {number} percent As the page is shown now.
 * @param {number} direction
 */
function nextZoom(percent, direction) {
  const beyond = PERCENTAGES.filter((size) => (size - percent) * direction > 1);
  return (direction > 0 ? beyond.at(0) : beyond.at(-1))?.toString();
}

/** @param {string} zoom */
function imageWidth(zoom) {
  return IMAGE_WIDTH * Math.max(1, (Number(zoom) || 100) / 100);
}

module.exports = { imageWidth, nextZoom, zoomLabels };
