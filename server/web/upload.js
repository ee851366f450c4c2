// Sends files to the show's media folder.

import { limits } from "./protocol.js";
import { typesInWords } from "./words.js";

/** @import {Param} from "./protocol.js" */

/** @param {string} name @param {string[]} [types] */
export function hasType(name, types = []) {
  return types.some((type) => name.toLowerCase().endsWith(`.${type}`));
}

/**
 * Puts a choice of files in the order to send them: first the companions, which a model names and so
 * needs when it loads. Throws before anything is sent if one of them would be refused.
 * @template {{name: string, size: number}} Chosen
 * @param {Chosen[]} files @param {Pick<Param, "file_types" | "companion_types">} param
 */
export function planUpload(files, { file_types: types = [], companion_types: companionTypes = [] }) {
  for (const { name, size } of files) {
    if (!hasType(name, [...types, ...companionTypes])) {
      throw new Error(`“${name}” is not of a type that this takes: ${typesInWords(types)}.`);
    }
    if (size > limits.uploadMebibytes * 2 ** 20) {
      throw new Error(`“${name}” is over the limit of ${limits.uploadMebibytes} MB.`);
    }
  }
  const steps = files.map((file) => ({ file, companion: !hasType(file.name, types) }));
  return [...steps.filter(({ companion }) => companion), ...steps.filter(({ companion }) => !companion)];
}

/**
 * XMLHttpRequest, because fetch reports no progress.
 * @param {File} file
 * @param {{token: string, replace: boolean, signal: AbortSignal, progress: (bytes: number) => void}} options
 * @returns {Promise<string>} its media id
 */
export function upload(file, { token, replace, signal, progress }) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", "upload");
    request.responseType = "json";
    request.setRequestHeader("Authorization", `Bearer ${token}`);
    request.setRequestHeader("X-File-Name", encodeURIComponent(file.name));
    if (replace) request.setRequestHeader("X-Replace", "true");
    /** @param {string} why */
    const fail = (why) => reject(new Error(`“${file.name}” was not uploaded: ${why}`));
    request.upload.onprogress = ({ loaded }) => progress(loaded);
    request.onload = () => {
      if (request.response?.id) resolve(request.response.id);
      else
        fail(
          request.response?.error?.message ?? `the server answered ${request.status} ${request.statusText}`,
        );
    };
    request.onerror = () => fail("the connection was lost");
    request.onabort = () => fail("it was cancelled");
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
