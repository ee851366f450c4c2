// Which of a show's outputs this page controls. With only one, there is nothing to see.

import { el, fill } from "../widgets/dom.js";
import { derive, watch } from "../widgets/signal.js";
import { radioGroup } from "../widgets/widgets.js";

/**
 * @import {Store} from "../connection/credentials.js"
 * @import {Show} from "../connection/show.js"
 */

/** @param {Show} show @param {Store} tabStore keeps the choice across a reload */
export function outputPicker({ connection, outputs, isOwner }, tabStore) {
  /** @param {string} name */
  const use = (name) => {
    tabStore.set("output", name);
    connection.useOutput(name);
  };
  connection.useOutput(tabStore.get("output") ?? "");
  const names = derive([outputs], () => outputs.value.map(({ name }) => name));
  const element = el("div", { class: "output-picker" });
  let group = radioGroup("Output", [], use);
  watch([names], () => {
    group = radioGroup(
      "Output",
      names.value.map((name) => ({ id: name, label: name })),
      use,
    );
    fill(element, group.element);
    element.hidden = names.value.length < 2;
    const chosen = connection.session.value?.output;
    if (chosen && names.value.length > 0 && !names.value.includes(chosen)) use("");
  });
  // A guest who has not chosen joins the game, if one is on when they arrive.
  watch([outputs], () => {
    if (isOwner.value || outputs.value.length < 2 || tabStore.get("output")) return;
    const joined = outputs.value.find(({ game }) => game) ?? outputs.value[0];
    if (joined) use(joined.name);
  });
  watch([names, connection.session], () => group.show(connection.session.value?.output));
  return element;
}
