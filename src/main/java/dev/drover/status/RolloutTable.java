package dev.drover.status;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.rollout.RolloutGrid;
import dev.drover.engine.reconcile.ReconciledKind;
import dev.drover.routing.manual.TextTable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** This record holds the grid of a resource that rolls out its children. Its components are keys in the JSON output of {@code drover status}. */
public record RolloutTable(String kind, String namespace, String name, RolloutGrid rollout) {
    private static final int MAX_NAMED = 6;

    /** Returns the grid of each resource that has one, in order of kind, namespace and name. */
    public static List<RolloutTable> allOf(List<ReconciledKind> kinds) {
        return kinds.stream()
                .flatMap(kind -> kind.primaries().flatMap(ref -> kind.resource(ref).stream()))
                .flatMap(resource -> RolloutGrid.of(resource)
                        .map(grid -> new RolloutTable(resource.kind(), resource.namespace(), resource.name(), grid))
                        .stream())
                .sorted(Comparator.comparing(RolloutTable::kind)
                        .thenComparing(RolloutTable::namespace)
                        .thenComparing(RolloutTable::name))
                .toList();
    }

    String text(boolean allNames) {
        String headline = "%s %s: %s target(s) are Ready with its spec%s"
                .formatted(
                        kind,
                        ObjectRef.key(namespace, name),
                        rollout.ready(),
                        rollout.stage().isEmpty() ? "" : ", at the stage " + rollout.stage());
        List<List<String>> rows = rollout.targets().stream()
                .map(row -> Stream.of(
                                row.stage(),
                                String.valueOf(row.state()),
                                row.version().isEmpty() ? "-" : row.version(),
                                DroverException.listSome(row.names(), allNames ? Integer.MAX_VALUE : MAX_NAMED, ", "))
                        .map(StatusFormatter::printable)
                        .toList())
                .toList();
        return StatusFormatter.printable(headline) + "\n"
                + TextTable.of(List.of("STAGE", "STATE", "VERSION", "TARGETS"), rows)
                        .indent(2)
                        .stripTrailing();
    }
}
