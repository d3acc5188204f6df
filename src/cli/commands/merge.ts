import { merge } from "../../actions/merge.ts";
import { epicArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { report } from "../output.ts";

const WORDS = {
  "fast-forward": "was merged into",
  merge: "was merged into",
  squash: "was squashed into",
  already: "is already in",
};

export default command({
  summary: "Merge an epic's result into the branch that you have checked out",
  examples: ["hekate merge oauth", "hekate merge --squash"],
  args: { ...epicArgument, squash: { type: "boolean", description: "As one commit" }, ...jsonFlag },
  async run({ epic, squash, json }, context) {
    const { branch, anyLanded, ...merged } = await merge(context, { epic, squash });
    const text =
      merged.how === "already" && !anyLanded
        ? `Nothing of ${merged.id} has landed, so nothing was merged.`
        : `${branch} ${WORDS[merged.how]} ${merged.into} (${merged.commit.slice(0, 8)}).`;
    report(json, merged, text);
  },
});
