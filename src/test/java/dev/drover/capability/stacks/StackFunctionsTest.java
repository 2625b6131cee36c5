package dev.drover.capability.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.cloudformation.model.AwsTarget;
import dev.drover.component.cloudformation.model.ChangeSet;
import dev.drover.component.cloudformation.model.StackDescription;
import dev.drover.component.cloudformation.model.StackId;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.DeletionPolicy;
import dev.drover.component.model.ownership.ResourceIdentity;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.component.model.retry.Backoff;
import dev.drover.component.model.retry.RetryPolicy;
import dev.drover.sandbox.Tools;
import dev.drover.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the states that only a crash or a stale read leads to, the stored format, and the rules of ownership. */
class StackFunctionsTest {
    private static final Instant NOW = Instant.parse("2026-01-01T12:00:00Z");
    private static final String ID = "arn:aws:cloudformation:us-west-2:123456789012:stack/prod-sqsqueue-q-shop/1";
    private static final Map<String, String> OWN_TAGS =
            Map.of("Namespace", "shop", "ResourceName", "q", "drover.dev/uid", "uid-1");
    private static final String FORMAT_1_DIGEST = Digest.of(Map.of("DelaySeconds", "1"), "");
    private static final ChangeSet SAFE_CHANGE_SET = new ChangeSet(ChangeSet.State.AVAILABLE, "", List.of(), List.of());

    private static final RetryPolicy THREE_ATTEMPTS =
            new RetryPolicy(3, new Backoff(Duration.ofSeconds(30), Duration.ofMinutes(15)), Set.of());

    private StackFunctions stacks;
    private KubeObject queue = Fixtures.object(
            "{kind: SQSQueue, metadata: {name: q, namespace: shop, uid: uid-1}, spec: {delaySeconds: 1}}");
    private Map<String, String> tags = OWN_TAGS;
    private Instant changedAt = NOW;

    @BeforeEach
    void loadKind() throws IOException {
        load(UnaryOperator.identity());
    }

    @Test
    void aCreateAfterACrashHasTheSameTokenAndItsStackIsFoundByItsTag() {
        assertThat(stacks.absent(observe(null)).request())
                .isEqualTo(stacks.absent(observe(null)).request());

        StackObservation created = store(stacks.live(observe("CREATE_COMPLETE"), null, null));
        assertThat(created.state()).isEqualTo(StackState.Created);
        assertThat(created.status().stackID()).isEqualTo(ID);
        assertThat(stacks.live(observe("CREATE_COMPLETE"), null, null).state())
                .as("the stack may have been created from an earlier spec")
                .isEqualTo(StackState.Outdated);
    }

    @Test
    void aRollbackIsCountedOnceHoweverOftenItIsSeen() {
        for (int reconcile = 0; reconcile < 3; reconcile++) {
            ObservedStack observed = observe("ROLLBACK_COMPLETE");
            store(stacks.failedCreate(observed, "Queue: no").status());
            queue = queue.patched(stacks.rollbackCountPatch(queue, observed));
        }
        assertThat(queue.at("spec", "rollbackCount")).isEqualTo(1);
        assertThat(queue.at("status", "memory", "setback", "failures")).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "3, 2025-12-01T00:00:00Z, RetriesExhausted",
        "2, 2026-01-01T12:00:01Z, BackingOff",
        "2, 2025-12-01T00:00:00Z, Allowed"
    })
    void theRolledBackCreatesOfFormat1StillCount(int count, Instant retryAt, RetryPolicy.State state) {
        queue = queue.patched(Fixtures.object("""
                {"status": {"resourceStatus": "DELETE_COMPLETE", "resourceStatusReason": "Queue: no", "stackID": "",
                  "consoleURL": "", "memory": {"attempt": 3, "applied": "", "inherited": false, "teamDefault": false,
                    "setback": {"digest": "%s", "failures": %d, "stackId": "%s", "reason": "Queue: no", "retryAt": "%s"}}}}
                """.formatted(FORMAT_1_DIGEST, count, ID, retryAt)));

        // The second reconcile reads what the first has stored in the current format.
        for (int reconcile = 0; reconcile < 2; reconcile++) {
            ObservedStack observed = observe(null);
            assertThat(observed.memory.createFailures())
                    .isEqualTo(new StackMemory.CreateFailures(FORMAT_1_DIGEST, count, ID, "Queue: no", retryAt));
            RetryPolicy.Verdict verdict = THREE_ATTEMPTS.evaluate(stacks.createFailures(observed), NOW);
            assertThat(verdict.state()).isEqualTo(state);
            assertThat(verdict.detail()).isEqualTo("stack rolled back %d times (Queue: no)", count);
            store(observed.status());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"sent": 2}                                    | BackingOff
            {"sent": 2, "retryAt": "2026-01-01T12:00:01Z"} | BackingOff
            {"sent": 2, "retryAt": "2025-12-01T00:00:00Z"} | Allowed
            """)
    void theFailedDeletesOfFormat1StillCount(String deletion, RetryPolicy.State state) {
        queue = queue.patched(Fixtures.object("""
                {"status": {"resourceStatus": "DELETE_FAILED", "stackID": "%s", "memory": {"attempt": 1, "applied": "%s",
                  "inherited": false, "teamDefault": false, "deletion": %s}}}
                """.formatted(ID, FORMAT_1_DIGEST, deletion)));
        ObservedStack observed = observe("DELETE_FAILED");

        assertThat(THREE_ATTEMPTS
                        .evaluate(stacks.deleteFailures(observed, null), NOW)
                        .state())
                .isEqualTo(state);
        assertThat(stacks.deleteSent(observed).memory().deletion()).isEqualTo(new StackMemory.Deletion(3, null));
    }

    @Test
    void theStoredStateIsReadAndWrittenUnderItsJsonKeys() {
        Map<String, Object> stored = Fixtures.object("""
                {"attempt": 2, "applied": "a", "inherited": false, "teamDefault": true,
                 "setback": {"digest": "b", "failures": 1, "stackId": "c", "reason": "d", "failedAt": "%s"},
                 "refusal": {"digest": "e", "reason": "f"}, "deletion": {"sent": 3},
                 "origin": {"owner": "g", "foundAgain": true, "templateKnown": false}}
                """.formatted(NOW));

        StackMemory memory = Json.convert(stored, StackMemory.class);

        assertThat(memory.customDefault()).isTrue();
        assertThat(memory.createFailures()).isEqualTo(new StackMemory.CreateFailures("b", 1, "c", "d", NOW));
        assertThat(memory.failedUpdate()).isEqualTo(new StackMemory.FailedUpdate("e", "f"));
        assertThat(Json.tree(memory)).isEqualTo(stored);
    }

    @Test
    void aLiveStackOfFormat1NeedsNoChange() {
        queue = queue.patched(Fixtures.object("""
                {"status": {"resourceStatus": "CREATE_COMPLETE", "stackID": "%s",
                  "memory": {"attempt": 1, "applied": "%s", "inherited": false, "teamDefault": false}}}
                """.formatted(ID, FORMAT_1_DIGEST)));

        assertThat(stacks.live(observe("CREATE_COMPLETE"), null, null).state()).isEqualTo(StackState.InSync);
    }

    @Test
    void aPendingUpdateCanBeReadWhenItsStackIsMissing() {
        createLiveStack();
        edit(2);
        store(stacks.live(observe("CREATE_COMPLETE"), SAFE_CHANGE_SET, null));
        ObservedStack missing = observe(null);

        assertThat(missing.updateRolledBack()).isFalse();
        assertThat(missing.changeSet()).isNotNull();
    }

    @Test
    void aPendingChangeSetIsExecutedUnlessItIsAlreadyExecuting() {
        createLiveStack();
        edit(2);
        store(stacks.live(observe("CREATE_COMPLETE"), SAFE_CHANGE_SET, null));

        assertThat(stacks.live(observe("CREATE_COMPLETE"), SAFE_CHANGE_SET, null)
                        .state())
                .isEqualTo(StackState.ChangeSetReady);
        assertThat(stacks.live(
                                observe("CREATE_COMPLETE"),
                                new ChangeSet(ChangeSet.State.EXECUTING, "", List.of(), List.of()),
                                null)
                        .state())
                .isEqualTo(StackState.InProgress);
        changedAt = NOW.plusSeconds(1);
        assertThat(store(stacks.live(observe("UPDATE_COMPLETE"), null, null)).state())
                .isEqualTo(StackState.Updated);
        assertThat(stacks.live(observe("UPDATE_COMPLETE"), null, null).state())
                .as("the update did not come from Drover's change set")
                .isEqualTo(StackState.Outdated);
    }

    @ParameterizedTest
    @CsvSource({"1, InSync", "2, Outdated"})
    void aSpecOfTheAwsServiceOperatorCountsAsAppliedOnlyWhileItIsUnedited(int delay, StackState state) {
        queue = queue.patched(Fixtures.object(
                "{spec: {cloudFormationTemplateName: sqsqueue}, status: {stackID: '%s'}}".formatted(ID)));
        store(observe("CREATE_IN_PROGRESS").status());
        edit(delay);

        assertThat(stacks.live(observe("CREATE_COMPLETE"), null, null).state()).isEqualTo(state);
    }

    @Test
    void aSpecRevertedWhileAnUpdateMayHaveStartedDoesNotCountAsApplied() {
        createLiveStack();
        edit(2);
        store(stacks.live(observe("CREATE_COMPLETE"), SAFE_CHANGE_SET, null));
        edit(1);

        assertThat(store(stacks.live(observe("CREATE_COMPLETE"), null, null)).state())
                .isEqualTo(StackState.Unknown);
        assertThat(stacks.live(observe("CREATE_COMPLETE"), null, null).state()).isEqualTo(StackState.Outdated);
    }

    @Test
    void changedDefaultsInABuiltInTemplateUpdateNoStack() throws IOException {
        createLiveStack();
        load(template -> template.replace("Default: 345600", "Default: 60"));

        assertThat(stacks.live(observe("CREATE_COMPLETE"), null, null).state()).isEqualTo(StackState.InSync);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {Namespace: shop, ResourceName: q}                          | false | FOREIGN
            {Namespace: shop, ResourceName: q}                          | true  | CREATE_COMPLETE
            {Namespace: shop, ResourceName: q, drover.dev/uid: earlier} | false | FOREIGN
            {Namespace: shop, ResourceName: q, drover.dev/uid: earlier} | true  | CREATE_COMPLETE
            {Namespace: bank, ResourceName: q}                          | true  | FOREIGN
            {}                                                          | true  | FOREIGN
            """)
    void aRecordedIdAloneDoesNotProveOwnership(String stackTags, boolean recorded, String stackStatus) {
        tags = new HashMap<>();
        Fixtures.object(stackTags).forEach((key, value) -> tags.put(key, value.toString()));
        queue = queue.patched(Map.of("status", Map.of("stackID", recorded ? ID : "")));

        assertThat(observe("CREATE_COMPLETE").state()).isEqualTo(stackStatus);
    }

    private void load(UnaryOperator<String> template) throws IOException {
        StackKind kind = new StackKind(
                Files.readString(Tools.project("routes/stacks/sqsqueue.kind.yaml")),
                template.apply(Files.readString(Tools.project("routes/stacks/sqsqueue.template.yaml"))));
        stacks = new StackFunctions(
                () -> List.of(kind),
                new StackPolicy("prod", "us-west-2", "", List.of(), "default", "", List.of(), false, Duration.ZERO));
    }

    private void createLiveStack() {
        queue = queue.patched(Map.of("status", Json.tree(stacks.created(observe(null), ID))));
        store(stacks.live(observe("CREATE_COMPLETE"), null, null));
    }

    private void edit(int delay) {
        queue = queue.patched(Map.of("spec", Map.of("delaySeconds", delay)));
    }

    private StackObservation store(StackObservation step) {
        store(step.status());
        return step;
    }

    private void store(StackStatus status) {
        queue = queue.patched(Collections.singletonMap("status", null)).patched(Map.of("status", Json.tree(status)));
    }

    private ObservedStack observe(String status) {
        Optional<StackDescription.Stack> stack = Optional.ofNullable(status)
                .map(stackStatus -> new StackDescription.Stack(
                        StackId.parse(ID).orElseThrow(),
                        stackStatus,
                        "",
                        changedAt,
                        "",
                        false,
                        Map.of(),
                        Map.of(),
                        tags,
                        List.of(),
                        ""));
        return stacks.observe(
                stacks.plan(
                        queue,
                        null,
                        FoundObjects.NOTHING,
                        UserIntent.of(List.of(queue), DeletionPolicy.DELETE, ResourceIdentity.of(queue)),
                        AccountGrant.of(Optional.empty(), new AwsTarget("us-west-2", "", ""), false)),
                new StackDescription(stack.orElse(null), NOW));
    }
}
