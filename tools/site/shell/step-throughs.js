/** @file Starts the players of a chapter. */

document
  .querySelectorAll('figure.player:has(.still)')
  .forEach((figure, number) => {
    if (figure instanceof HTMLElement) resumePlayer(figure, number);
  });
