package dev.drover.component.helm.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests what is concluded from a release's revisions. */
class ReleaseHistoryTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # revisions                             | never installed | revisions with possible leftovers
            deployed                                | false           | []
            failed failed                           | true            | [1]
            pending-install                         | false           | []
            superseded deployed                     | false           | []
            superseded deployed failed              | false           | [2]
            superseded superseded failed deployed   | false           | [3, 2]
            superseded failed superseded deployed   | false           | []
            deployed superseded failed              | false           | [2, 1]
            uninstalled                             | false           | []
            uninstalled failed:0                    | true            | [1]
            superseded failed failed:0              | false           | [2, 1]
            superseded failed:1                     | false           | [1]
            """)
    void failedRevisionsDecideOnANewInstallAndOnLeftovers(String revisions, boolean neverInstalled, String leftovers) {
        ReleaseHistory history = history(revisions);

        assertThat(history.neverInstalled()).isEqualTo(neverInstalled);
        assertThat(history.withPossibleLeftovers().stream()
                        .map(Revision::number)
                        .toList())
                .hasToString(leftovers);
    }

    @ParameterizedTest
    @CsvSource({
        "superseded superseded deployed:1, 1",
        "superseded deployed, 0",
        "superseded deployed:0, 0",
        "deployed failed:1, 0"
    })
    void theReplacedRevisionIsTheOneThatDroverNoted(String revisions, int replaced) {
        assertThat(history(revisions).replacedByLatest().map(Revision::number).orElse(0))
                .isEqualTo(replaced);
    }

    @ParameterizedTest
    @CsvSource({
        "superseded superseded:1 rollback, 2",
        "uninstalled:0 deployed, 2",
        "superseded rollback, 2",
        "uninstalled:0, 0"
    })
    void onlyARollbackInheritsItsOwner(String revisions, int owning) {
        assertThat(history(revisions).ownerRevision().map(Revision::number).orElse(0))
                .isEqualTo(owning);
    }

    @ParameterizedTest
    @CsvSource({
        "superseded pending-upgrade:1, 1",
        "superseded superseded failed pending-rollback, 1",
        "deployed pending-upgrade:1, 0",
        "deployed superseded failed pending-rollback, 0",
        "failed failed pending-rollback, 0",
        "superseded uninstalling:1, 0",
        "uninstalled pending-install:0, 0",
        "superseded failed:1, 0"
    })
    void onlyAnUpgradeOrARollbackThatLostItsLastWriteHasARevisionToRestore(String revisions, int restored) {
        assertThat(history(revisions).supersededTooEarly().map(Revision::number).orElse(0))
                .isEqualTo(restored);
    }

    /** Reads statuses, oldest first. STATUS:N is a revision that Drover made in place of N, and a rollback is deployed. */
    private static ReleaseHistory history(String revisions) {
        List<Revision> history = new ArrayList<>();
        for (String word : revisions.split(" ", -1)) {
            String[] parts = word.split(":", -1);
            String number = Integer.toString(history.size() + 1);
            boolean rollback = word.equals("rollback");
            history.add(new Revision(
                    new ReleaseId("shop", "web"),
                    history.size() + 1,
                    /* uid= */ number,
                    Revision.Status.of(rollback ? "deployed" : parts[0]),
                    Instant.EPOCH,
                    parts.length == 1
                            ? Map.of("status", parts[0])
                            : Map.of(
                                    "status",
                                    parts[0],
                                    ReleaseLabel.OWNER.key(),
                                    "hotplug",
                                    ReleaseLabel.REVISION.key(),
                                    number,
                                    ReleaseLabel.REPLACES.key(),
                                    parts[1]),
                    Optional.of(new Revision.Content(
                            new ChartVersion("web", "1.0.0"),
                            Values.EMPTY,
                            word.endsWith("rollback") ? "Rollback to 1" : "",
                            /* serverSide= */ true))));
        }
        return new ReleaseHistory(history);
    }
}
