package org.commglyph.formats.pytorch;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.commglyph.builder.TraceBuilder;

/**
 * What one slice says of a launch.
 *
 * @param known all but its times and its group
 * @param first with {@code stride} and {@code size}, the group's members if they are evenly spaced
 */
record Arguments(Launch known, String group, String description, int first, int stride, int size) {
    /** "nccl:send 0->1", with both ranks within the group. */
    private static final Pattern PEER = Pattern.compile(".* \\d+(?:->|<-)(\\d{1,9})");

    /** Empty for a slice that is no launch, as the record of a wait and the end of a batch are not. */
    static Optional<Arguments> of(Labels.Label label, String name, Tree all) {
        String collective = all.get("Collective name").text();
        Optional<Primitive> primitive = collective.isEmpty() ? label.primitive() : Primitive.of(collective);
        return primitive
                .or(() -> Optional.of(Primitive.SEND_RECV).filter(any -> label.sort() == Labels.Sort.NCCL_KERNEL))
                .map(own -> {
                    Launch known = new Launch(own, 0, 0);
                    switch (label.sort()) {
                        case OPERATOR -> readOperator(known, name, all.get("Concrete Inputs"));
                        case NCCL, GLOO -> {
                            known.place = placeIn(name);
                            known.bytes = Tensors.bytesOf(all.get("Input Dims"), all.get("Input type"));
                        }
                        default -> readRecord(known, all);
                    }
                    return new Arguments(
                            known,
                            all.get("Process Group Name").text(),
                            all.get("Process Group Description").text(),
                            rank(all.get("Global rank start")),
                            rank(all.get("Global rank stride")),
                            rank(all.get("Group size")));
                });
    }

    /** The peer that the name of a send or a receive of NCCL's has. */
    static int placeIn(String name) {
        Matcher peer = PEER.matcher(name);
        return peer.matches() ? Integer.parseInt(peer.group(1)) : Launch.NONE;
    }

    private static int rank(Tree value) {
        long number = value.number(Launch.NONE);
        return number < 0 || number > TraceBuilder.MAX_LOCATIONS ? Launch.NONE : (int) number;
    }

    /** By the schemas of c10d's operators. */
    private static void readOperator(Launch known, String name, Tree inputs) {
        boolean isFromAny = name.contains("any_source");
        if (known.primitive.isMessage()) {
            known.tag = (int) inputs.get(isFromAny ? 2 : 3).number(0);
        }
        if (known.primitive.isMessage() && !isFromAny || known.primitive == Primitive.BROADCAST) {
            known.place = rank(inputs.get(2));
        } else if (known.primitive.hasRoot()) {
            known.place = rank(inputs.get(3));
        }
        if (isFromAny) {
            known.place = Launch.ANY;
        }
    }

    private static void readRecord(Launch known, Tree all) {
        known.bytes = Tensors.bytesOf(all.get("In msg nelems").number(Launch.NONE), all.get("dtype"));
        known.place = known.primitive.isMessage() || known.primitive.hasRoot() ? rank(all.get("Rank")) : Launch.NONE;
        known.peer = known.primitive.isMessage()
                ? rank(all.get(known.primitive == Primitive.SEND ? "Dst Rank" : "Src Rank"))
                : Launch.NONE;
        known.number = known.primitive.isCollective() ? all.get("Seq").number(Launch.NONE) : Launch.NONE;
    }

    /** {@code own} has the rank's groups by their names, and gains any that the file's head lacks. */
    Optional<Launch> launch(Map<String, Group> own, Groups groups) {
        Group named = own.getOrDefault(group, Group.UNKNOWN);
        boolean isSpelt = first >= 0
                && size > 0
                && (size == 1 || stride > 0)
                && first + (size - 1L) * stride < TraceBuilder.MAX_LOCATIONS;
        if (named.members.length == 0 && (isSpelt || named == Group.UNKNOWN && !group.isEmpty())) {
            named = groups.of(
                    group,
                    description,
                    IntStream.range(0, isSpelt ? size : 0)
                            .map(place -> first + place * stride)
                            .toArray());
            own.put(group.isEmpty() ? Arrays.toString(named.members) : group, named);
        }
        known.group = named;
        return Optional.of(known);
    }
}
