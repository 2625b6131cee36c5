package dev.drover.engine;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.TestCluster;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.Processor;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a hook's routes can and cannot do to the route that calls them. */
class HooksIT extends EngineCase {
    private static final String CALL = """
            - setVariable: {name: colour, constant: red}
            - to: hook:before-widget-paint
            - to: reconcile:status?field=painted&value=${variable.colour} ${body[metadata][name]}
            """;

    private final List<String> calls = new CopyOnWriteArrayList<>();

    @BeforeEach
    void bindRecorder() {
        camel.getRegistry().bind("record", (Processor)
                exchange -> calls.add(exchange.getVariable("who") + " " + exchange.getVariable("colour")));
    }

    @Test
    void routesRunInOrderOfIdEachOnItsOwnCopy() throws Exception {
        String meddle = """
                - process: {ref: record}
                - setVariable: {name: colour, constant: blue}
                - setBody: {constant: gone}
                - stop: {}
                """;
        start("", CALL, hook("b", "before-widget-paint", meddle), hook("a", "before-widget-paint", meddle));
        create("w", 1);
        awaitReady("w");

        assertThat(calls).containsExactly("a red", "b red");
        assertThat(widget("w").text("status", "painted")).isEqualTo("red w");
    }

    @Test
    void aHoldEndsItsItemAloneAndIsTriedAgain() throws Exception {
        AtomicBoolean open = new AtomicBoolean();
        camel.getRegistry().bind("window", open);
        start("", """
                - split:
                    simple: lid,base,door
                    parallelProcessing: true
                    steps:
                      - to: reconcile:item?output=part
                      - to: hook:before-widget-paint
                      - to: reconcile:event?reason=Painted&message=done
                - to: reconcile:status?field=afterSplit&value=reached
                """, hook("window", "before-widget-paint", """
                - filter:
                    simple: ${variable.part} == 'base' && ${bean:window.get} == false
                    steps:
                      - to: reconcile:hold?reason=OutsideWindow&message=not before Monday&retry=200ms
                """));
        create("w", 1);

        assertThat(awaitReason("w", "OutsideWindow").message()).isEqualTo("base: not before Monday");
        assertThat(widget("w").text("status", "afterSplit")).isEqualTo("reached");
        eventually(() -> assertThat(TestCluster.events(widget("w"))).contains("Normal Painted: door, lid: done"));

        open.set(true);
        awaitReady("w");
    }

    @Test
    void aBeforeHookThatFailsHolds() throws Exception {
        start(
                "",
                CALL,
                hook(
                        "broken",
                        "before-widget-paint",
                        "- throwException: {exceptionType: java.io.IOException, message: no route to host}"));
        create("w", 1);

        assertThat(awaitReason("w", "HookFailed").message())
                .isEqualTo("Route broken on hook before-widget-paint failed: no route to host");
        assertThat(widget("w").object("status")).doesNotContainKey("painted");
    }

    @Test
    void aBeforeHookThatTimesOutHolds() throws Exception {
        camel.getRegistry().bind("hang", (Processor) exchange -> new CountDownLatch(1).await());
        start("", CALL, hook("slow", "before-widget-paint", "- process: {ref: hang}"));
        create("w", 1);

        assertThat(awaitReason("w", "HookFailed").message()).contains("no answer within 2000 ms");
        assertThat(widget("w").object("status")).doesNotContainKey("painted");
    }

    @Test
    void anAfterHookThatFailsOnlyWarns() throws Exception {
        start(
                "",
                "- to: hook:after-widget-paint",
                hook("broken", "after-widget-paint", "- to: reconcile:status?field=x&value=y"));
        create("w", 1);
        awaitReady("w");

        assertThat(widget("w").object("status")).doesNotContainKey("x");
        eventually(() -> assertThat(TestCluster.events(widget("w")))
                .anyMatch(event -> event.startsWith("Warning HookFailed") && event.contains("only a hold")));
    }

    @Test
    void stoppingAHooksRouteDoesNotLetItsCallerPass() throws Exception {
        start("", CALL, hook("approval", "before-widget-paint", "- process: {ref: record}"));
        camel.getRouteController().stopRoute("approval");
        create("w", 1);
        awaitReason("w", "HookStopped");

        camel.getRouteController().startRoute("approval");
        awaitReady("w");
        assertThat(calls).containsExactly("approval red");
    }

    private static String hook(String id, String name, String steps) {
        return """
                - route:
                    id: %s
                    from:
                      uri: hook:%s
                      steps:
                        - setVariable: {name: who, constant: %1$s}
                """.formatted(id, name) + steps.indent(8);
    }
}
