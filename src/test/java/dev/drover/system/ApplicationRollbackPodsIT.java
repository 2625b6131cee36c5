package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.Tools;
import dev.drover.testing.Fixtures;
import dev.drover.testing.Slow;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests the example routes {@code rollback-by-label}, which need an operator with its own settings. */
@Slow
class ApplicationRollbackPodsIT extends ApplicationPodsTestBase {

    @BeforeEach
    @Override
    void startOperator() {
        startOperatorWith(
                "--drover.routes.dir=" + Tools.project("examples/routes/rollback-by-label"),
                "--drover.applications.retry-delay=200ms",
                "--drover.applications.attempts=2");
    }

    @Test
    void aFailedUpgradeIsTriedAgainAndIsRolledBackOnlyWhereTheRecipesLabelSaysSo() {
        prepareTarget();
        List<ManagedResource> apps = List.of(
                createApplication("labelled", "values: 'text: good'"),
                createApplication("plain", "values: 'text: good'"));
        apps.get(0).patch(Fixtures.object("metadata: {labels: {example.com/rollback: 'true'}}"));
        apps.forEach(ManagedResource::awaitReady);

        apps.forEach(app -> edit(app, "values: 'failApply: true'"));

        eventually(() ->
                assertThat(apps).extracting(app -> app.statusField("phase")).containsOnly("Failed"));
        assertThat(revisions("plain")).containsExactly("deployed", "failed", "failed");
        assertThat(revisions("labelled")).containsExactly("superseded", "failed", "superseded", "failed", "deployed");
        assertThat(renderedValues("labelled").text("text")).isEqualTo("good");
        assertThat(apps.get(0).awaitReason("JobFailed")).contains("helm upgrade failed", "Fix the spec");

        edit(apps.get(0), "values: 'text: better'");
        apps.get(0).awaitReady();
        assertThat(renderedValues("labelled").text("text")).isEqualTo("better");
    }
}
