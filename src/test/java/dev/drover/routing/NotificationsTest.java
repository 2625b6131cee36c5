package dev.drover.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Cli;
import dev.drover.testing.WidgetFolder;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the hook after-stall and the outbox in memory. {@code OutboxIT} tests the outbox across restarts. */
class NotificationsTest {
    private static final String DELIVERY =
            "- route: {id: deliver, from: {uri: 'outbox:chat', steps: [to: 'http://chat?httpMethod=POST']}}\n";
    private static final String ITEMS = """
            - filter: {simple: "${body?.[spec]?.[broken]}", steps: [throwException: {exceptionType: java.lang.Exception, message: down}]}
            - split:
                simple: ${body[spec][items]}
                steps:
                  - to: reconcile:item?output=item
                  - filter:
                      simple: ${variable.item?.[stall]} != null
                      steps: [to: "reconcile:stalled?reason=${variable.item[stall]}"]
            """;
    private static final String SEND_OWNER = """
            - setBody: {jq: "{owner: .spec.owner}"}
            - to: outbox:chat
            """;

    @TempDir
    Path folder;

    private static String stallHook(String step) {
        return """
                - route:
                    id: on-stall
                    from:
                      uri: hook:after-stall
                      steps: [setBody: {simple: "${variable.stall.item} ${variable.stall.reason}"}, to: "%s"]
                """.formatted(step);
    }

    @Test
    void theHookIsCalledOnceForEachStallOfEachItem() {
        new WidgetFolder(folder)
                .withSteps(ITEMS)
                .with("hook.camel.yaml", stallHook("http://chat"))
                .assertCase("{items: [{name: a, stall: Full}, {name: b}]}", """
                        steps:
                          - expect: {effects: [{body: a Full}]}
                          - expect: {effects: []}
                          - patch: {spec: {items: [{name: a, stall: Full}, {name: b, stall: Full}]}}
                            expect: {effects: [{body: b Full}]}
                          # An error says nothing about the items.
                          - patch: {spec: {broken: true}}
                            expect: {effects: [], reason: Error}
                          - patch: {spec: {broken: false}}
                            expect: {effects: [], reason: Full}
                          - patch: {spec: {items: [{name: a, stall: Other}, {name: b}]}}
                            expect: {effects: [{body: a Other}]}
                          - patch: {spec: {items: [{name: b, stall: Full}]}}
                            expect: {effects: [{body: b Full}], status: {stalledItems: [{item: b, reason: Full}]}}
                          - patch: {spec: {items: [{name: b}]}}
                            expect: {effects: [], status: {stalledItems: null}}
                        """);
    }

    @Test
    void aHookThatFailsIsCalledAgainAndDoesNotHideTheStall() {
        new WidgetFolder(folder)
                .withSteps(ITEMS)
                .with("hook.camel.yaml", stallHook("http://chat"))
                .assertCase("{items: [{name: a, stall: Full}]}", """
                        steps:
                          - replies: [{to: http, status: 503}]
                            expect: {effects: [{body: a Full}], reason: Full, events: [HookFailed], conditions: {Stalled: "True"}}
                          - replies: [{to: http, status: 200}]
                            expect: {effects: [{body: a Full}]}
                          - expect: {effects: []}
                        """);
    }

    @Test
    void aStallIsSentOnceWhileAnotherRouteOnTheHookFailsAndAgainWhenItReturns() {
        new WidgetFolder(folder)
                .withSteps("""
                        - filter: {simple: "${body?.[spec]?.[held]}", steps: [to: "reconcile:hold?reason=Held"]}
                        - to: reconcile:stalled?reason=Full
                        """)
                .with("hook.camel.yaml", stallHook("outbox:chat") + DELIVERY + """
                        - route: {id: pager, from: {uri: 'hook:after-stall', steps: [to: 'http://pager?httpMethod=DELETE']}}
                        """)
                .assertCase("{}", """
                        steps:
                          - replies: [{method: DELETE, status: 503}]
                          - expect: {effects: [{method: DELETE}]}
                          - replies: [{method: DELETE, status: 200}]
                            expect: {effects: [{method: DELETE}], status: {outbox: {chat: {done: 1}}}}
                          - patch: {spec: {held: true}}
                            expect: {reason: Held}
                          - patch: {spec: {held: false}}
                            expect: {status: {outbox: {chat: {done: 2}}}}
                        """);
    }

    @Test
    void anOpenCircuitBreakerKeepsTheMessage() {
        new WidgetFolder(folder)
                .withSteps(SEND_OWNER)
                .with("deliver.camel.yaml", """
                        - route:
                            id: deliver
                            from:
                              uri: outbox:chat
                              steps:
                                - circuitBreaker:
                                    resilience4jConfiguration: {minimumNumberOfCalls: 1, slidingWindowSize: 1}
                                    steps: [to: "http://chat?httpMethod=POST"]
                        """)
                .assertCase("{owner: a}", """
                        steps:
                          - replies: [{to: http, status: 503}]
                            expect: {status: {outbox: {chat: {failures: 1}}}}
                          - after: 10s
                            expect: {effects: [], status: {outbox: {chat: {failures: 2, done: 0}}}}
                        """);
    }

    @Test
    void aDeletionThatWaitsForTheOutboxIsOneTransition() {
        new WidgetFolder(folder)
                .withSteps(
                        "- filter: {simple: '${variable.deleting}', steps: [setBody: {constant: bye}, to: 'outbox:chat']}")
                .with("deliver.camel.yaml", DELIVERY + """
                        - route: {id: audit, from: {uri: 'hook:after-transition', steps: [to: 'http://audit?httpMethod=DELETE']}}
                        """)
                .assertCase("{}", """
                        steps:
                          - expect: {effects: [{method: DELETE}]}
                          - delete: true
                            replies: [{method: POST, status: 503}]
                            expect: {effects: [outbox:chat, {method: DELETE}, {method: POST}]}
                          - after: 2s
                            replies: [{method: POST, status: 200}]
                            expect: {effects: [{method: POST}], deleted: true}
                        """);
    }

    @Test
    void aStallByAnotherHookIsAnnouncedButNotWhileTheResourceIsSuspended() {
        new WidgetFolder(folder)
                .withSteps("- filter: {simple: '${body?.[spec]?.[bad]}', steps: [to: 'reconcile:stalled?reason=Bad']}")
                .with("hook.camel.yaml", stallHook("http://chat") + """
                        - route: {id: veto, from: {uri: 'hook:after-transition', steps: [to: 'reconcile:stalled?reason=Veto']}}
                        """)
                .assertCase("{}", """
                        steps:
                          - expect: {effects: [{body: " Veto"}]}
                          - patch: {metadata: {annotations: {drover.dev/suspend: "true"}}, spec: {bad: true}}
                            expect: {effects: [], reason: Bad}
                          - patch: {metadata: {annotations: null}}
                            expect: {effects: [{body: " Bad"}]}
                        """);
    }

    @Test
    void withoutARouteOnTheHookNothingIsStored() {
        new WidgetFolder(folder)
                .withSteps(ITEMS)
                .assertCase(
                        "{items: [{name: a, stall: Full}]}", "expect: {reason: Full, status: {stalledItems: null}}");
    }

    @Test
    void aMessageThatEachReconcileRepeatsIsSentOnce() {
        new WidgetFolder(folder)
                .withSteps(SEND_OWNER)
                .with("deliver.camel.yaml", DELIVERY)
                .assertCase("{owner: a}", """
                        steps:
                          - expect: {effects: [{to: "outbox:chat", body: {owner: a}}, {method: POST, body: {owner: a}}]}
                          - expect: {effects: []}
                          - patch: {spec: {owner: b}}
                            expect: {effects: [outbox:chat, {body: {owner: b}}]}
                          - patch: {spec: {owner: a}}
                            expect: {effects: [outbox:chat, {body: {owner: a}}], status: {outbox: {chat: {done: 3, pending: null}}}}
                        """);
    }

    @Test
    void aDeletionWaitsForTheOutboxButNotForEver() {
        new WidgetFolder(folder)
                .withSteps("- setBody: {simple: '${variable.deleting} at ${variable.now}'}\n- to: outbox:chat")
                .with("deliver.camel.yaml", DELIVERY)
                .assertCase("{}", """
                        steps:
                          - expect: {effects: [outbox:chat, {method: POST}]}
                          - delete: true
                            replies: [{to: http, status: 503}]
                            expect: {effects: [outbox:chat, {method: POST}], reason: OutboxPending, deleted: false}
                          - after: 2s
                            expect: {effects: [{method: POST}], deleted: false}
                          - after: 1d
                            expect: {events: [OutboxDropped], deleted: true}
                        """);
    }

    @Test
    void aFullOutboxHoldsTheRouteAndDropsNothing() {
        new WidgetFolder(folder)
                .withSteps("""
                        - split:
                            jq: "[range(201)]"
                            steps: [to: "outbox:chat"]
                        """)
                .with("deliver.camel.yaml", DELIVERY)
                .assertCase("{}", """
                        steps:
                          - replies: [{to: http, status: 503}]
                            expect: {reason: OutboxFull, message: has 200 undelivered messages}
                          - after: 1s
                            replies: [{to: http, status: 200}]
                            expect: {status: {outbox: {chat: {done: 200}}}}
                          - expect: {effects: [outbox:chat, {body: "200"}], conditions: {Ready: "True"}}
                        """);
    }

    @Test
    void theResourceItselfOrAHugeTextIsNoMessage() {
        WidgetFolder widgets = new WidgetFolder(folder).with("deliver.camel.yaml", DELIVERY);

        widgets.withSteps("- to: outbox:chat")
                .assertCase("{}", "expect: {effects: [], message: Put setBody before this step.}");
        widgets.withSteps(SEND_OWNER)
                .assertCase(
                        "{owner: %s}".formatted("x".repeat(17_000)), "expect: {effects: [], message: at most 16 KiB}");
    }

    @Test
    void aQueueThatNoRouteDeliversIsRefused() {
        new WidgetFolder(folder)
                .withSteps(SEND_OWNER)
                .with("deliver.camel.yaml", DELIVERY.replace("outbox:chat", "outbox:chats"));

        assertThat(Cli.run("check", folder).assertFailureAndGetOutput())
                .contains("widgets.camel.yaml:7: No route starts from outbox:chat. Did you mean outbox:chats?");
    }
}
