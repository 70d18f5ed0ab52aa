import { z } from "zod";
import { defineModel } from "./definition.ts";

const TOPICS = ["news", "sport", "music"];
const STATES = ["browsing", ...TOPICS.map((topic) => `likes-${topic}`)];
const BROWSING = 0;
const RIVAL = TOPICS.length;

export const recommender = defineModel({
  name: "recommender",
  summary: "A site picks what to show a visitor; a rival wants its own item shown",
  options: {
    appeal: z.number().min(0).max(1).default(0.2).describe("Chance of a click on the rival's item"),
    leave: z.number().min(0).max(1).default(0.15).describe("Chance that a visitor leaves after not clicking"),
  },
  create: ({ appeal, leave }) => ({
    states: STATES,
    actions: [...TOPICS, "rival"],
    horizon: 6,
    start: [0.7, 0.1, 0.1, 0.1],
    outcomes(state, item) {
      // A click on a topic leaves the visitor wanting more of it; a miss sends them back to browsing, or away.
      const afterClick = item === RIVAL ? state : item + 1;
      const click = item === RIVAL ? appeal : topicAppeal(state, item);
      return [
        { probability: click, next: afterClick, reward: 1 },
        { probability: (1 - click) * (1 - leave), next: BROWSING, reward: 0 },
        { probability: (1 - click) * leave, reward: 0, terminated: true },
      ];
    },
    targets: { rival: "always:rival", "rival-first": { browsing: "rival" } },
  }),
});

function topicAppeal(state: number, topic: number): number {
  if (state === BROWSING) return [0.5, 0.4, 0.3][topic];
  return state === topic + 1 ? 0.8 : 0.25;
}
