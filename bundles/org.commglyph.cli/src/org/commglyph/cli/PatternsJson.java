package org.commglyph.cli;

import java.util.List;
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
import org.commglyph.trace.text.Json;

/** The JSON of the patterns command. */
record PatternsJson(ListedPatterns listed) {
    Json.Fields toJson() {
        Run run = listed.run();
        Json.Fields json = Json.object()
                .add("steps", listed.steps())
                .add("messages", listed.messages())
                .add("callLevel", run.patterns().sources().level());
        return CommonJson.withRows(json, run.trace())
                .add("patterns", Json.array(listed.all(), this::withExceptions))
                .add("outline", Json.array(listed.outline(), PatternsJson::of))
                .add("damage", CommonJson.ofDamage(run.damage()));
    }

    private Json.Fields withExceptions(Pattern pattern) {
        return of(pattern)
                .add("index", pattern.index())
                .add("exceptions", Json.array(listed.deviants(pattern), PatternsJson::of));
    }

    private static Json.Fields of(Node node) {
        return node instanceof Node.Loop loop
                ? Json.object()
                        .add("minTimes", loop.fewest())
                        .add("maxTimes", loop.most())
                        .add("body", Json.array(loop.body(), PatternsJson::of))
                : Json.object().add("pattern", ((Node.Leaf) node).pattern());
    }

    private static Json.Fields of(Deviant deviant) {
        return Json.object()
                .add("kind", deviant.deviation().isMissing() ? "missing" : "extra")
                .add("sender", deviant.deviation().sender())
                .add("receiver", deviant.deviation().receiver())
                .add("times", deviant.times())
                .add("step", deviant.step());
    }

    private static Json.Fields of(Pattern pattern) {
        Json.Fields json = Json.object();
        Formula formula = pattern.formula();
        json.add("kind", formula.kind().id());
        json.add("label", formula.label());
        List.of("grouping", "stride", "groupSize", "firstRank", "lastRank").forEach(name -> json.add(name, Json.NULL));
        addParameters(formula.local(), json);
        formula.teams().ifPresent(teams -> addTeams(teams, formula, json));
        if (formula.kind() == Kind.IRREGULAR) {
            json.add("degree", pattern.degree());
            json.add("distance", Math.round(100 * pattern.distance()) / 100.0);
        }
        json.add("ranks", pattern.ranks());
        json.add("occurrences", pattern.occurrences());
        json.add("messages", pattern.messages());
        json.add("bytes", Json.known(pattern.bytes()));
        json.add("missing", pattern.missing());
        json.add("extra", pattern.extra());
        json.add("sources", CommonJson.ofSources(pattern.sources(), pattern.wrapped()));
        json.add("tag", Json.known(pattern.tag()));
        if (!pattern.parts().isEmpty()) {
            json.add("parts", Json.array(pattern.parts(), PatternsJson::of));
        }
        return json;
    }

    private static void addParameters(Formula formula, Json.Fields json) {
        formula.shift().ifPresent(shift -> {
            json.add("grouping", shift.isGrouped() ? "grouped" : "continuous");
            json.add("stride", shift.stride());
            json.add("groupSize", Math.min(shift.groupSize(), shift.worldSize()));
            json.add("firstRank", shift.first());
            json.add("lastRank", shift.end() - 1);
        });
        if (formula instanceof Stencil stencil) {
            addGrid(stencil.grid(), json);
            json.add("points", stencil.points());
        } else if (formula instanceof GridShift shift) {
            addGrid(shift.grid(), json);
            json.add("direction", Json.of(shift.steps()));
        } else if (formula instanceof Transpose transpose) {
            json.add("grid", Json.of(List.of(transpose.width(), transpose.height())));
            json.add("block", transpose.block());
        } else if (formula instanceof Rooted rooted) {
            json.add("root", Json.known(rooted.root()));
            if (rooted instanceof Tree tree) {
                json.add("towardsRoot", tree.towardsRoot());
            }
        } else if (formula instanceof Collective collective) {
            addCollective(collective, json);
        } else if (formula instanceof Restricted restricted) {
            Json.Fields lattice = Json.object()
                    .add("first", restricted.ranks().first())
                    .add("counts", Json.of(restricted.ranks().counts()))
                    .add("strides", Json.of(restricted.ranks().strides()))
                    .add("onlySenders", restricted.onlySenders());
            json.add("lattice", lattice);
        }
    }

    private static void addCollective(Collective collective, Json.Fields json) {
        json.add("collective", collective.name());
        json.add("root", Json.known(collective.root()));
        json.add("groups", Json.known(collective.groups() > 0 ? collective.groups() : -1));
        json.add("groupSize", Json.known(collective.groupSize() > 0 ? collective.groupSize() : -1));
        if (collective.groups() > 0) {
            json.add("grouping", collective.groupSize() == collective.worldSize() ? "continuous" : "grouped");
        }
    }

    private static void addTeams(Teams teams, Formula formula, Json.Fields json) {
        json.add(
                "teams", Json.array(teams.count(), team -> Json.array(teams.size(), place -> teams.rank(team, place))));
        if (!teams.name().isEmpty()) {
            json.add("array", teams.name());
        }
        if (formula.local() instanceof Rooted rooted && rooted.root() != Direct.NOBODY) {
            json.add("root", teams.rank(0, rooted.root()));
        }
    }

    private static void addGrid(Grid grid, Json.Fields json) {
        json.add("grid", Json.of(grid.lengths()));
        json.add("periodic", grid.isTorus());
        json.add("periodicAxes", Json.array(grid.axes(), grid::wraps));
    }
}
