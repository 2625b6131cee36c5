package dev.drover.routing.check;

import static dev.drover.routing.check.CheckedFolder.assertError;
import static dev.drover.routing.check.CheckedFolder.assertWarning;
import static dev.drover.routing.check.CheckedFolder.tenant;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that the check reports the routes that Camel would run without an error, and with the wrong result. */
class SilentMistakesTest {
    private static final String LINE = "a.camel.yaml:2";
    private static final String HOLD = "to: 'reconcile:hold?reason=A'";
    private static final String AGGREGATE =
            "aggregate: {correlationExpression: {constant: a}, completionSize: 2, aggregationStrategy: '#class:org.apache.camel.processor.aggregate.UseLatestAggregationStrategy', steps: [%s]}";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "filter: {simple: '${variable.deleting}'}",
                "filter: {simple: '${variable.deleting}', steps: []}",
                "split: {simple: '${body[spec][members]}'}",
                "loop: {constant: 2}",
                "multicast: {}",
                "doTry: {doCatch: [{exception: [java.lang.Exception], steps: [log: a]}]}",
                "doTry: {steps: [log: a, doCatch: {exception: [java.lang.Exception]}, log: b]}",
                "choice: {when: [{simple: '${variable.deleting}'}]}",
                "choice: {when: [{simple: '${variable.deleting}', steps: [log: a]}], otherwise: {}}"
            })
    void aBlockWithoutStepsIsRefused(String block) {
        assertError(tenant(block + ", " + HOLD).check(), LINE, "has no steps");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "doTry: {steps: [log: a], doCatch: [{exception: [java.lang.Exception]}]}",
                "choice: {when: [{simple: '${variable.deleting}', steps: []}], otherwise: {steps: [log: a]}}",
                "threads: {poolSize: 1}",
                "onCompletion: {steps: [to: 'reconcile:event?reason=Done']}",
                "wireTap: {uri: 'log:a'}",
                "split: {simple: '${body[spec][members]}', parallelProcessing: true, steps: [to: 'reconcile:item?output=m']}"
            })
    void aStepAfterWhichTheReconcileGoesOnPasses(String step) {
        assertThat(tenant(step + ", " + HOLD).check()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                AGGREGATE,
                "resequence: {constant: 1, batchConfig: {batchTimeout: 100}, steps: [%s]}",
                "onCompletion: {parallelProcessing: true, steps: [%s]}"
            })
    void droversStepsAreRefusedInABlockThatTheReconcileDoesNotWaitFor(String block) {
        for (String step : List.of("reconcile:status?field=a&value=1", "kube:patch?patch=a", "hook:mine")) {
            assertError(tenant(block.formatted("to: '%s'".formatted(step))).check(), LINE, "would be dropped");
        }
        assertThat(tenant(block.formatted("log: a") + ", " + HOLD).check()).isEmpty();
    }

    @Test
    void droversStepsAreRefusedInARouteThatTheReconcileDoesNotWaitFor() {
        assertError(
                tenant("to: 'direct:b', wireTap: {uri: 'direct:b'}")
                        .route("b", "direct:b", HOLD)
                        .check(),
                "b.camel.yaml:2",
                "does not wait for what follows wireTap (a.camel.yaml:2)");
        assertError(
                tenant("to: 'seda:b'")
                        .route("b", "seda:b", "to: 'direct:c'")
                        .route("c", "direct:c", HOLD)
                        .check(),
                "c.camel.yaml:2",
                "what follows seda:b");
        assertThat(tenant("to: 'seda:b?waitForTaskToComplete=Always'")
                        .route("b", "seda:b", HOLD)
                        .check())
                .isEmpty();
    }

    @Test
    void aParallelOnCompletionIsFoundInARouteConfiguration() {
        String configuration =
                "- routeConfiguration: {id: c, onCompletion: [onCompletion: {parallelProcessing: true, steps: [%s]}]}";
        assertError(
                tenant("log: a")
                        .with("c.camel.yaml", configuration.formatted(HOLD))
                        .check(),
                "c.camel.yaml:1",
                "would be dropped");
    }

    @Test
    void aBuiltInStepIsReportedAtTheCustomStepThatLeadsToIt() {
        assertError(
                tenant(
                                "setVariables: {variables: [{name: desired, constant: a}, {name: values, constant: a}]}, wireTap: {uri: 'direct:release-converge'}")
                        .check(),
                LINE,
                "direct:release-converge leads to ");
    }

    @Test
    void aStepOfAReconcileIsRefusedWhereNoReconcileComes() {
        assertError(
                tenant("setBody: {constant: a}, to: 'outbox:chat'")
                        .route("b", "outbox:chat", HOLD)
                        .check(),
                "b.camel.yaml:2",
                "it runs for outbox:");
        CheckedFolder shared =
                tenant("log: a").route("b", "timer:b", "to: 'direct:c'").route("c", "direct:c", HOLD);
        assertError(shared.check(), "c.camel.yaml:2", "reconcile:hold works only in a reconcile");
        assertThat(shared.route("d", "hook:after-transition", "to: 'direct:c'").check())
                .isEmpty();
        assertThat(tenant("log: a")
                        .route(
                                "b",
                                "timer:b",
                                "to: 'reconcile:wake?type=tenants.example.com&name=a', "
                                        + AGGREGATE.formatted(
                                                "to: 'kube:get?type=secrets&name=a&namespace=b&output=c'"))
                        .check())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "setVariable: {name: o, simple: 'name: ${body[spec][owner]}'}, to: 'kube:apply?object=${variable.o}'",
                "setBody: {simple: '- name: ${body[spec][owner]}'}, to: 'kube:apply-children?objects=${body}&types=secrets&output=c'",
                "to: {uri: 'kube:patch', parameters: {patch: 'spec: ${body[spec][owner]}'}}",
                "setVariable: {name: o, simple: 'name: ${body[spec][owner]}'}, setVariable: {name: p, simple: '${variable.o}'}, to: 'job:start?name=a&manifest=${variable.p}'",
                "setVariable: {name: o, simple: 'name: ${body[spec][owner]}'}, to: 'helm:status?release=${variable.o}&output=h'",
                "setVariable: {name: desired, constant: a}, setVariable: {name: values, simple: 'owner: ${body[spec][owner]}'}, to: 'direct:release-converge'",
                "setBody: {simple: '{\"owner\": \"${body[spec][owner]}\"}'}, to: 'http://localhost/a'",
                "setBody: {simple: '{\"owner\": \"${body[spec][owner]}\"}'}, unmarshal: {json: {}}",
                "setVariable: {name: o, simple: '[\"${body[spec][owner]}\"]'}, to: {uri: 'http://localhost/a', variableSend: o}"
            })
    void splicedTextThatIsParsedGetsAWarning(String steps) {
        assertWarning(tenant(steps).check(), LINE, "Build it as data, with jq or template:fill.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "setVariable: {name: o, constant: 'name: a'}, to: 'kube:apply?object=${variable.o}'",
                "setVariable: {name: o, jq: '{name: .spec.owner}'}, to: 'kube:apply?object=${variable.o}'",
                "setVariable: {name: n, simple: 't-${body.name}'}, to: 'kube:get?type=secrets&name=${variable.n}&output=o', to: 'kube:delete?object=${variable.o}'",
                "setBody: {simple: '[${body.name}] has stalled'}, to: 'http://localhost/a'",
                "setBody: {simple: '{\"owner\": \"${body[spec][owner]}\"}'}, to: 'log:a'"
            })
    void textThatIsNotSplicedOrNotParsedGetsNoWarning(String steps) {
        assertThat(tenant(steps).check()).isEmpty();
    }

    @Test
    void aTemplateIsCheckedAtItsOwnLinesWithWhatTheCallingStepHas() {
        String steps =
                "split: {simple: '${body[spec][members]}', steps: [to: 'reconcile:item?output=member', to: 'template:fill?name=binding&output=o']}";
        assertThat(tenant(steps).with("binding.template.yaml", """
                name: ${variable.member[name]} $${not.an.expression}
                owner: ${body[spec][onwer]}
                script: |
                  first line
                  ${variable.membr}
                ${variable.member[rloe]}: a
                other: ${bdoy}
                """).check())
                .satisfiesExactly(
                        field -> assertError(List.of(field), "binding.template.yaml:2", "Did you mean owner?"),
                        variable -> assertError(List.of(variable), "binding.template.yaml:5", "Did you mean member?"),
                        key -> assertError(List.of(key), "binding.template.yaml:6", "Did you mean role?"),
                        syntax -> assertError(List.of(syntax), "binding.template.yaml:7", "Simple cannot read this"));
    }

    @Test
    void aTemplateThatIsMissingOrIsNotYamlIsRefused() {
        CheckedFolder folder = tenant("to: 'template:fill?name=quota&output=o'");
        assertError(folder.check(), LINE, "There is no file quota.template.yaml");
        assertError(
                folder.with("quota.template.yaml", "a: 1\nb: c: d\n").check(),
                "quota.template.yaml:2",
                "This is not YAML");
    }
}
