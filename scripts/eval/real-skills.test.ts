import { expect, it } from "vitest";
import { readSkills, scoreSkills } from "./real-skills";

it("counts each skill once, and its wording apart from what it does", () => {
  const [deed, wording] = ["skill-remote-code", "skill-model-directed"];
  const skills = [
    [],
    [{ rule: wording, severity: "low" }],
    [{ rule: deed, severity: "high" }],
    [
      { rule: deed, severity: "high" },
      { rule: wording, severity: "medium" },
      { rule: "skill-suspect-wording", severity: "medium" },
    ],
  ];
  expect(scoreSkills(skills)).toMatchObject({
    skills: 4,
    withMediumOrHigh: 2,
    withHigh: 2,
    forWording: 1,
    highForWording: 0,
  });
});

it("refuses a folder with no skill in it", () => {
  expect(() => readSkills(`${import.meta.dirname}/inputs`)).toThrow("holds no SKILL.md");
});
