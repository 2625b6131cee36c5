package dev.drover.routing.check;

import static dev.drover.routing.check.CheckedFolder.FULL;
import static dev.drover.routing.check.CheckedFolder.TENANT_CRD;
import static dev.drover.routing.check.CheckedFolder.assertError;
import static dev.drover.routing.check.CheckedFolder.assertWarning;
import static dev.drover.routing.check.CheckedFolder.tenant;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceLocation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that the check takes the names and types of a resource's fields from its CRD. */
class ResourceFieldsTest {
    private static final String LINE = "a.camel.yaml:2";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ${body[spec][onwer]}                    | Tenant has no field spec.onwer. Did you mean owner?
            ${body?.[spec]?.[onwer]}                | Did you mean owner?
            ${in.body['spec']['onwer']}             | Did you mean owner?
            ${body[spec].get('onwer')}              | Did you mean owner?
            ${body[sepc][owner]}                    | Tenant has no field sepc. Did you mean spec?
            ${body[spec][members][0][nmae]}         | no field spec.members[].nmae. Did you mean name?
            ${body[spec][members][last][nmae]}      | Did you mean name?
            ${body[spec][quotas][any][pdos]}        | Did you mean pods?
            ${body[metadata][lables][app]}          | Did you mean labels?
            ${body[metadata][labels][app][x]}       | a single string in metadata.labels.app
            ${body[spec][owner][0]}                 | a single string in spec.owner
            ${body[spec][port]?.[number]}           | a single value in spec.port
            ${body[spec][members][name]}            | a list in spec.members
            ${body[spec][owner].toUppercase()}      | Did you mean toUpperCase?
            ${body.spec.owner}                      | Write ${body[spec][owner]}.
            ${body?.spec?.members[0].name}          | Write ${body?.[spec]?.[members][0][name]}.
            ${body.spec.members.size}               | Write ${body[spec][members].size}.
            ${body[metadata].name}                  | Write ${body[metadata][name]}.
            ${body[spec].size}                      | Write ${body[spec][size]}.
            ${body[spec][extra][free].field}        | Write ${body[spec][extra][free][field]}.
            ${variable[overlay][spec]}              | Write ${variable.overlay[spec]}.
            ${jq(.spec.onwer)}                      | Did you mean owner?
            """)
    void aFieldThatCannotBeReadIsRefused(String expression, String advice) {
        assertError(tenant("log: \"%s\"".formatted(expression)).check(), LINE, advice);
    }

    @Test
    void whatTheCrdAllowsPasses() {
        assertThat(tenant("""
                log: "${body[spec][owner].toUpperCase()} ${body[spec][members].size} ${body[spec].size()} ${body.name}
                    ${body[spec][extra][nose][deep][0]} ${body[spec][quotas][any][pods]} ${body[status][anything]}
                    ${body[metadata][labels][example.com/team]} ${body[metadata][ownerReferences][0][uid]} ${body[kind]}
                    ${body.annotation('a.b/c')} ${body[spec][members].get(0)[name]} ${body[spec].toString()}",
                    filter: {simple: "${body[spec][tier]} in 'gold,silver' && ${body[spec][owner]} == 'ann'", steps: [stop: {}]}""").check()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "setVariable: {name: s, simple: '${body[spec]}'}, log: '${variable.s[members][0][nmae]}'",
                "split: {simple: '${body[spec][members]}', steps: [log: '${body[nmae]}']}",
                "split: {simple: '${body[spec][members]}', steps: [to: 'reconcile:item?output=m', log: '${variable.m[nmae]} ${body[spec][owner]}']}",
                "split: {jq: '.spec.members[]', steps: [to: 'reconcile:item?output=m', log: '${variable.m[nmae]}']}",
                "split: {jq: '.spec.members // []', steps: [log: '${body[nmae]}']}",
                "to: 'kube:get?type=tenants.example.com&name=a&output=t', log: '${variable.t[spec][members][0][nmae]}'",
                "to: 'kube:get?output=t', log: '${variable.t[spec][members][0][nmae]}'",
                "to: 'kube:get?type=secrets&name=a&output=t', log: '${variable.t[data][any]} ${variable.t[metadata][nmae]}'",
                "to: 'kube:list?type=tenants.example.com&output=all', split: {simple: '${variable.all}', steps: [log: '${body[spec][members][0][nmae]}']}",
                "to: 'reconcile:ready?reason=A&message=${body[metadata][nmae]}'"
            })
    void theTypeIsFollowedThroughSteps(String steps) {
        assertError(tenant(steps).check(), LINE, "Did you mean name?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "to: 'http://localhost/a', unmarshal: {json: {}}, log: '${body[id]}'",
                "filter: {constant: 'true', steps: [setBody: {jq: '{id: 1}'}]}, log: '${body[id]}'",
                "multicast: {steps: [setBody: {simple: '${body[spec]}'}, log: '${body[spec][owner]}']}",
                "doTry: {steps: [setVariable: {name: t, simple: '${body}'}, setBody: {simple: '${body[spec]}'}, setBody: {simple: '${variable.t}'}], doCatch: [{exception: [java.lang.Exception], steps: [log: '${body[owner]}']}]}",
                "to: 'kube:get?type=tenants.example.com&name=a&cluster=x&output=t', log: '${variable.t[spec][other]}'",
                "setBody: {jq: '.spec.owner'}, log: '${body.asText}'",
                "setBody: {simple: '${body[spec][owner]}'}, setBody: {jq: '.parsed'}",
                "split: {simple: '${body[spec][quotas]}', steps: [log: '${body.key} ${body.value[pods]}']}"
            })
    void aBodyThatMayBeSomethingElsePasses(String steps) {
        assertThat(tenant(steps).check()).isEmpty();
    }

    @Test
    void aRouteThatAComputedCallMayReachIsNotJudgedByItsOtherCallers() {
        CheckedFolder folder =
                tenant("to: 'direct:for-all'").route("b", "direct:for-all", "log: '${body[spec][other]}'");
        assertError(folder.check(), "b.camel.yaml:2", "no field spec.other");
        assertThat(folder.route("c", "timer:c", "toD: 'direct:for-${header.name}'")
                        .check())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "simple: \"${body[spec][tier]} == 'glod'\"",
                "simple: \"${body?.[spec]?.[tier]} !in 'silver,glod'\"",
                "jq: '.spec.tier != \"glod\"'"
            })
    void aTextThatAnEnumNeverHasIsRefused(String condition) {
        assertError(
                tenant("filter: {%s, steps: [stop: {}]}".formatted(condition)).check(),
                LINE,
                "spec.tier of Tenant is never 'glod'. Did you mean gold?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".spec.onwer",
                ".spec[\"onwer\"]",
                ".spec.\"onwer\"?",
                "{a: [1, .spec.onwer]}",
                "\"of \\(.spec.onwer)\"",
                ".spec | {onwer}",
                "{(.spec.onwer): 1}",
                ".spec as $s | .metadata | $s.onwer",
                "if .spec.size > 1 then .spec.onwer else 1 end",
                ".spec.onwer // \"x\"",
                "variable(\"overlay\").spec.onwer",
                ".spec | select(.size > 1) | .onwer",
                ".a = .spec.onwer"
            })
    void aMisspeltPathInJqIsRefused(String expression) {
        assertError(tenant("setBody: {jq: '%s'}".formatted(expression)).check(), LINE, "Did you mean owner?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            .spec.members | map({user: .nmae})          ; Did you mean name?
            [.spec.members[]? | select(.role == "vew")] ; Did you mean view?
            .spec.members.name                          ; a list in spec.members
            variable("overlya")                         ; Did you mean overlay?
            {a: .spec.owner                             ; jq cannot read this
            """)
    void otherMistakesInJqAreRefused(String expression, String advice) {
        assertError(tenant("setBody: {jq: '%s'}".formatted(expression)).check(), LINE, advice);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".spec.added = 1 | .spec.added",
                ".spec.members[] |= .other",
                "del(.spec.other)",
                ".spec | to_entries | map(.key)",
                ".spec.quotas[] | .pods",
                "{a: .spec.owner} | .a",
                ".spec + {b: 1} | .b",
                "def f: .other; {other: 1} | f",
                "reduce .spec.members[] as $m ({}; .[$m.name] = .count)",
                ".spec as $s | {s: {x: 1}} as {s: $s} | $s.x",
                ".spec.members | map({user: .name}) | .[0].user",
                "(.spec.tier // \"none\") == \"none\"",
                ".spec.members[1:][0].name",
                "try .spec.owner catch .message",
                ".spec[.spec.owner].any",
                ".metadata.labels[\"a.b/c\"]",
                ".spec.owner | dnslabel"
            })
    void jqThatIsRightOrCannotBeFollowedPasses(String expression) {
        assertThat(tenant("setBody: {jq: '%s'}".formatted(expression)).check()).isEmpty();
    }

    @Test
    void aFieldOfAnyServedVersionPasses() {
        String second =
                "    - {name: v2, served: %s, subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {lead: {type: string}}}}}}}\n";
        CheckedFolder folder = tenant("log: '${body[spec][lead]} ${body[spec][owner]}'");
        assertThat(folder.with("crd.yaml", TENANT_CRD + second.formatted(true)).check())
                .isEmpty();
        assertError(
                folder.with("crd.yaml", TENANT_CRD + second.formatted(false)).check(), LINE, "no field spec.lead");
    }

    @Test
    void aHookMayReadWhatAnyOfItsKindsHas() {
        assertThat(hook("before-stack-create", "log: '${body[spec][fifoQueue]} ${body[spec][versioning]}'")
                        .check(FULL))
                .isEmpty();
        assertError(
                hook("before-stack-create", "log: '${body[spec][fifoQeue]}'").check(FULL),
                LINE,
                "SQSQueue has no field spec.fifoQeue. Did you mean fifoQueue? It fits no other kind");
    }

    @Test
    void anOpenKindDoesNotHideAMisspelling() {
        String open = TENANT_CRD
                .replaceAll(
                        "(?s)openAPIV3Schema:.*",
                        "openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}\n")
                .replace("enant", "ent");
        Function<String, List<String>> check = steps -> tenant("log: a")
                .with("open.yaml", open)
                .route("tents", "reconcile:tents.example.com", "log: a")
                .route("hook", "hook:after-transition", steps)
                .check();
        assertWarning(
                check.apply("log: '${body[spec][onwer]}'"),
                "hook.camel.yaml:2",
                "Did you mean owner? It passes only because Tent may have anything there.");
        assertThat(check.apply("log: '${body[spec][waterproof]}'")).isEmpty();
        String forKind = "filter: {simple: \"${body[kind]} == '%s'\", steps: [log: '${body[spec][onwer]}']}";
        assertError(check.apply(forKind.formatted("Tenant")), "hook.camel.yaml:2", "Did you mean owner?");
        assertThat(check.apply(forKind.formatted("Tent"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            before-addon-upgrade   | ${variable.seen.order.spec.get.zzz}           | seen has no order
            before-release-upgrade | ${variable.history.history[0].zzz}          | has no zzz
            before-release-upgrade | ${variable.history.history.get(0)[zzz]}     | has no zzz
            before-release-upgrade | ${variable.history.history[zzz]}            | has no zzz
            before-release-upgrade | ${variable.request.values.resources}          | Write ${variable.request.values[resources]}.
            before-release-upgrade | ${variable.release.name[zzz]}                 | has no zzz
            """)
    void aNameThatCannotExistInDroversOwnDataIsRefused(String hook, String expression, String advice) {
        assertError(hook(hook, "log: '%s'".formatted(expression)).check(FULL), LINE, advice);
    }

    @Test
    void aStateKeepsItsNamesWhenItIsConvertedToText() {
        String steps =
                "setVariable: {name: s, simple: {expression: '${variable.state}', resultType: java.lang.String}}, "
                        + "filter: {simple: \"${variable.s} == 'Outdatd'\", steps: [stop: {}]}";
        assertError(hook("before-addon-upgrade", steps).check(FULL), LINE, "Did you mean Outdated?");
    }

    @Test
    void theContentOfAnOptionalAListAndAMapIsKnown() {
        RouteSet routes = FULL.builtIn();
        NameUses uses = new NameUses();
        NameCheck names = new NameCheck(
                Map.of(), CheckScope.of(routes, new ResourceSchemas(routes, List::of, CrdSource.NONE), true), uses);
        VariableScope scope = VariableScope.unknown();
        scope.set("order", InferredType.of(Order.class));
        names.checkSimple(
                "${variable.order.next.get.zzz} ${variable.order.parts[0].zzz} ${variable.order.byName[a].zzz}"
                        + " ${variable.order.next.orElse(null).parts[0].byName.get('a').next.present}",
                new SourceLocation("a", 1),
                scope);
        assertThat(uses.diagnostics())
                .extracting(error -> error.message().replaceFirst("\\. There are.*", ""))
                .containsExactly(
                        "order.next.get has no zzz", "order.parts[0] has no zzz", "order.byName[a] has no zzz");
    }

    record Order(Optional<Order> next, List<Order> parts, Map<String, Order> byName) {}

    private static CheckedFolder hook(String name, String steps) {
        return new CheckedFolder().route("a", "hook:" + name, steps);
    }
}
