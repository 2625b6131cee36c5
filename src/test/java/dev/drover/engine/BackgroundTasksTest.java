package dev.drover.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.ResourceIdentity;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.engine.run.BackgroundTasks;
import dev.drover.engine.run.LeadershipTerm;
import dev.drover.engine.run.ReconcileContext;
import dev.drover.engine.run.ReconcileTrigger;
import dev.drover.testing.Fixtures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

/** Tests how background tasks report their results, trigger reconciles and are cancelled. */
class BackgroundTasksTest {

    private final BackgroundTasks<String> tasks = new BackgroundTasks<>(Duration.ofHours(1), "it ended");
    private final LeadershipTerm term = LeadershipTerm.endless();
    private final List<String> wakes = new ArrayList<>();
    private final ReconcileTrigger trigger = (delay, cause) -> wakes.add(cause);
    private final List<Runnable> queue = new ArrayList<>();
    private final Executor threads = queue::add;
    private final ReconcileContext context = contextOf("1");

    @Test
    void theEndOfATaskGivesItsResultAndTriggersOnlyItsResource() {
        tasks.start(context, "running", threads, () -> "done");
        assertThat(tasks.status(context)).contains("running");
        assertThat(term.hasWorkFor(trigger)).isTrue();
        assertThat(wakes).isEmpty();

        queue.get(0).run();

        assertThat(tasks.status(context)).contains("done");
        assertThat(tasks.status(contextOf("2"))).isEmpty();
        assertThat(term.hasWorkFor(trigger)).isFalse();
        assertThat(wakes).containsExactly("it ended");
    }

    @Test
    void aTaskThatAPauseKeptFromBeginningIsForgotten() {
        tasks.start(context, "running", threads, () -> "done");

        term.setPaused(true);
        queue.get(0).run();

        assertThat(tasks.status(context)).isEmpty();
        assertThat(term.hasWorkFor(trigger)).isFalse();
        assertThat(wakes).containsExactly("it ended");
    }

    @Test
    void theEndOfTheTermInterruptsATask() {
        tasks.start(context, "running", Runnable::run, () -> {
            term.abort();
            return Thread.interrupted() ? "interrupted" : "done";
        });

        assertThat(tasks.status(context)).contains("interrupted");
    }

    @Test
    void theEndOfAnEarlierTaskDoesNotHideALaterOne() {
        tasks.start(context, "first running", threads, () -> "first done");
        tasks.start(context, "second running", threads, () -> "second done");

        queue.get(0).run();
        assertThat(tasks.status(context)).contains("second running");
        queue.get(1).run();
        assertThat(tasks.status(context)).contains("second done");
    }

    @Test
    void onlyResultsExpire() {
        BackgroundTasks<String> expiring = new BackgroundTasks<>(Duration.ofSeconds(-1), "it ended");
        expiring.start(context, "running", new CompletableFuture<>());
        expiring.start(contextOf("2"), "running", CompletableFuture.completedFuture("done"));

        expiring.start(contextOf("3"), "running", new CompletableFuture<>());

        assertThat(expiring.status(context)).contains("running");
        assertThat(expiring.status(contextOf("2"))).isEmpty();
    }

    private ReconcileContext contextOf(String uid) {
        KubeObject resource =
                Fixtures.object("{kind: Widget, metadata: {name: w, namespace: shop, uid: '%s'}}".formatted(uid));
        return new ReconcileContext(
                new ObjectRef("widgets", "shop", "w"),
                resource,
                UserIntent.unreadable(List.of(), ResourceIdentity.of(resource)),
                trigger,
                term,
                SecretRedactor.NONE);
    }
}
