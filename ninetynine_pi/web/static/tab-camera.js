// What the camera sees, for aiming it. Pictures are fetched one by one, while the tab is open.

import { note, panel } from "./controls.js";
import { h } from "./draw.js";
import { pause, request } from "./requests.js";
import { t } from "./words.js";

const NEXT_MS = { good: 250, bad: 1500 };
const PATIENCE_MS = 5000; // The server gives the camera 2 s.

let watching = false;
let trouble = t("WAITING_FOR_PICTURE");

const canvas = () => document.querySelector("canvas.camera");

export async function watchCamera(page) {
  if (watching) return;
  [watching, trouble] = [true, t("WAITING_FOR_PICTURE")];
  page.draw();
  while (canvas()) {
    const answer = await request("GET", "camera", undefined, { waitMs: PATIENCE_MS });
    if (answer?.status === 401) page.paired = false;
    const picture = answer?.ok && (await createImageBitmap(await answer.blob()).catch(() => null));
    if (picture) paint(picture);
    trouble = picture ? null : answer ? t("NO_PICTURE") : t("LOOKING");
    page.draw();
    await pause(picture ? NEXT_MS.good : NEXT_MS.bad);
  }
  watching = false;
}

function paint(picture) {
  const { width, height } = picture;
  if (canvas()) Object.assign(canvas(), { width, height }).getContext("2d").drawImage(picture, 0, 0);
  picture.close();
}

export function cameraTab() {
  const picture = h("canvas.camera", { role: "img", "aria-label": t("CAMERA_VIEW"), hidden: Boolean(trouble) });
  return [
    panel(t("CAMERA_VIEW"), picture, trouble && h("p", trouble)),
    panel(t("AIMING"), h("p", t("HOW_TO_AIM")), h("p", t("HOW_TO_TEACH")), note(t("NOTHING_KEPT"))),
  ];
}
