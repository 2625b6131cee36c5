package dev.drover.app.page;

import dev.drover.component.model.rollout.RolloutGrid;
import dev.drover.status.ResourceHealth;
import java.util.Comparator;
import java.util.List;

/** This record holds the grid of a rollout as a resource's page shows it: for each stage, a tile for each target. */
record RolloutView(String ready, List<StageTiles> stages) {

    record StageTiles(String name, boolean current, List<Tile> tiles) {}

    /** This record is one target. Its tone is the state whose colours it has in status.css, or "" for none. */
    record Tile(String name, String state, String tone, String version, String href) {}

    static RolloutView of(RolloutGrid grid, String namespace) {
        return new RolloutView(
                grid.ready(),
                grid.byStage().entrySet().stream()
                        .map(stage -> new StageTiles(
                                stage.getKey(),
                                stage.getKey().equals(grid.stage()),
                                stage.getValue().stream()
                                        .flatMap(row -> row.names().stream()
                                                .map(name -> new Tile(
                                                        name,
                                                        String.valueOf(row.state()),
                                                        toneOf(row.state()),
                                                        row.version(),
                                                        PageLink.address("/", "q", name, "namespace", namespace))))
                                        .sorted(Comparator.comparing(Tile::name))
                                        .toList()))
                        .toList());
    }

    private static String toneOf(RolloutGrid.State state) {
        return switch (state) {
            case Stalled -> ResourceHealth.Stalled.name();
            case Retrying, Unreachable, Changing -> ResourceHealth.NotReady.name();
            case Skipped -> ResourceHealth.Suspended.name();
            case Ready -> ResourceHealth.Ready.name();
            case Waiting, Stable -> "";
        };
    }
}
