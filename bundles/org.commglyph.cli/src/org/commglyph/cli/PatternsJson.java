package org.commglyph.cli;

import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Grid;
import org.commglyph.analysis.formulas.GridShift;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.formulas.Restricted;
import org.commglyph.analysis.formulas.Rooted;
import org.commglyph.analysis.formulas.Stencil;
import org.commglyph.analysis.formulas.Teams;
import org.commglyph.analysis.formulas.Transpose;
import org.commglyph.analysis.formulas.Tree;
import org.commglyph.analysis.outline.Node;
import org.commglyph.analysis.patterns.Deviant;
import org.commglyph.analysis.patterns.Pattern;

/** The JSON of the patterns command. */
record PatternsJson(ListedPatterns listed) {
    JsonObject toJson() {
        Run run = listed.run();
        JsonObject json = new JsonObject();
        json.addProperty("steps", listed.steps());
        json.addProperty("messages", listed.messages());
        json.addProperty("callLevel", run.patterns().sources().level());
        Json.addRows(json, run.trace());
        json.add("patterns", Json.array(listed.all(), pattern -> {
            JsonObject own = of(pattern);
            own.addProperty("index", pattern.index());
            own.add("exceptions", Json.array(listed.deviants(pattern), PatternsJson::of));
            return own;
        }));
        json.add("outline", Json.array(listed.outline(), PatternsJson::of));
        json.add("damage", Json.array(run.damage(), Json::of));
        return json;
    }

    private static JsonObject of(Node node) {
        JsonObject json = new JsonObject();
        if (node instanceof Node.Loop loop) {
            json.addProperty("minTimes", loop.fewest());
            json.addProperty("maxTimes", loop.most());
            json.add("body", Json.array(loop.body(), PatternsJson::of));
        } else if (node instanceof Node.Leaf leaf) {
            json.addProperty("pattern", leaf.pattern());
        }
        return json;
    }

    private static JsonObject of(Deviant deviant) {
        JsonObject json = new JsonObject();
        json.addProperty("kind", deviant.deviation().isMissing() ? "missing" : "extra");
        json.addProperty("sender", deviant.deviation().sender());
        json.addProperty("receiver", deviant.deviation().receiver());
        json.addProperty("times", deviant.times());
        json.addProperty("step", deviant.step());
        return json;
    }

    private static JsonObject of(Pattern pattern) {
        JsonObject json = new JsonObject();
        Formula formula = pattern.formula();
        json.addProperty("kind", formula.kind().id());
        json.addProperty("label", formula.label());
        List.of("grouping", "stride", "groupSize", "firstRank", "lastRank").forEach(name -> json.add(name, Json.NULL));
        addParameters(formula.local(), json);
        formula.teams().ifPresent(teams -> addTeams(teams, formula, json));
        if (formula.kind() == Kind.IRREGULAR) {
            json.addProperty("degree", pattern.degree());
            json.addProperty("distance", Math.round(100 * pattern.distance()) / 100.0);
        }
        json.addProperty("ranks", pattern.ranks());
        json.addProperty("occurrences", pattern.occurrences());
        json.addProperty("messages", pattern.messages());
        json.add("bytes", Json.known(pattern.bytes()));
        json.addProperty("missing", pattern.missing());
        json.addProperty("extra", pattern.extra());
        json.add("sources", Json.ofSources(pattern.sources(), pattern.wrapped()));
        json.add("tag", Json.known(pattern.tag()));
        if (!pattern.parts().isEmpty()) {
            json.add("parts", Json.array(pattern.parts(), PatternsJson::of));
        }
        return json;
    }

    private static void addParameters(Formula formula, JsonObject json) {
        formula.shift().ifPresent(shift -> {
            json.addProperty("grouping", shift.isGrouped() ? "grouped" : "continuous");
            json.addProperty("stride", shift.stride());
            json.addProperty("groupSize", Math.min(shift.groupSize(), shift.worldSize()));
            json.addProperty("firstRank", shift.first());
            json.addProperty("lastRank", shift.end() - 1);
        });
        if (formula instanceof Stencil stencil) {
            addGrid(stencil.grid(), json);
            json.addProperty("points", stencil.points());
        } else if (formula instanceof GridShift shift) {
            addGrid(shift.grid(), json);
            json.add("direction", numbers(shift.steps()));
        } else if (formula instanceof Transpose transpose) {
            json.add("grid", numbers(List.of(transpose.width(), transpose.height())));
            json.addProperty("block", transpose.block());
        } else if (formula instanceof Rooted rooted) {
            json.add("root", Json.known(rooted.root()));
            if (rooted instanceof Tree tree) {
                json.addProperty("towardsRoot", tree.towardsRoot());
            }
        } else if (formula instanceof Collective collective) {
            addCollective(collective, json);
        } else if (formula instanceof Restricted restricted) {
            JsonObject lattice = new JsonObject();
            lattice.addProperty("first", restricted.ranks().first());
            lattice.add("counts", numbers(restricted.ranks().counts()));
            lattice.add("strides", numbers(restricted.ranks().strides()));
            lattice.addProperty("onlySenders", restricted.onlySenders());
            json.add("lattice", lattice);
        }
    }

    private static void addCollective(Collective collective, JsonObject json) {
        json.addProperty("collective", collective.name());
        json.add("root", Json.known(collective.root()));
        json.add("groups", Json.known(collective.groups() > 0 ? collective.groups() : -1));
        json.add("groupSize", Json.known(collective.groupSize() > 0 ? collective.groupSize() : -1));
        if (collective.groups() > 0) {
            json.addProperty("grouping", collective.groupSize() == collective.worldSize() ? "continuous" : "grouped");
        }
    }

    private static void addTeams(Teams teams, Formula formula, JsonObject json) {
        json.add(
                "teams",
                Json.array(
                        IntStream.range(0, teams.count()).boxed().toList(),
                        team -> numbers(IntStream.range(0, teams.size())
                                .mapToObj(place -> teams.rank(team, place))
                                .toList())));
        if (!teams.name().isEmpty()) {
            json.addProperty("array", teams.name());
        }
        if (formula.local() instanceof Rooted rooted && rooted.root() != Direct.NOBODY) {
            json.addProperty("root", teams.rank(0, rooted.root()));
        }
    }

    private static void addGrid(Grid grid, JsonObject json) {
        json.add("grid", numbers(grid.lengths()));
        json.addProperty("periodic", grid.isTorus());
        json.add(
                "periodicAxes",
                Json.array(IntStream.range(0, grid.axes()).mapToObj(grid::wraps).toList(), Json::value));
    }

    private static Json numbers(List<Integer> numbers) {
        return Json.array(numbers, Json::value);
    }
}
