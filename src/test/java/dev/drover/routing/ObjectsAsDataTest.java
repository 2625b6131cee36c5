package dev.drover.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.object.ObjectNames;
import dev.drover.testing.WidgetFolder;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that jq and templates build objects in which a resource's text stays text. */
class ObjectsAsDataTest {
    private static final String TEXT = "'CORP\\nick \"x\" ${body} {{a}}, b: [c] # é'";

    @TempDir
    Path folder;

    @Test
    void aTemplateKeepsTypesAndTextAndLeavesOutWhatIsOptional() {
        new WidgetFolder(folder)
                .withSteps("""
                        - to: template:fill?name=child&output=child
                        - to: kube:apply?object=${variable.child}
                        """)
                .with("child.template.yaml", """
                        apiVersion: v1
                        kind: ConfigMap
                        metadata:
                          name: child-${body[metadata][name]}
                          labels: ${body[spec][labels]}
                        data:
                          text: ${body[spec][text]}
                          absent: ${body?.[spec]?.[absent]}
                          json: labels=${body[spec][labels]}
                          script: echo $${HOME}
                          key-${body[metadata][name]}: a
                        """)
                .assertCase("{text: %s, labels: {team: shop}}".formatted(TEXT), """
                        expect:
                          objects:
                            - apiVersion: v1
                              kind: ConfigMap
                              metadata: {name: child-w, namespace: shop, labels: {team: shop}}
                              data: {text: %s, absent: null, json: 'labels={"team":"shop"}', script: "echo ${HOME}", key-w: a}
                        """.formatted(TEXT));
    }

    @Test
    void aPlaceholderWithoutAValueFailsAtItsLine() {
        new WidgetFolder(folder)
                .withSteps("- to: template:fill?name=child&output=child")
                .with("child.template.yaml", "name: a\nsize: ${body[spec][size]}")
                .assertCase(
                        "{}",
                        "expect: {reason: Error, message: 'child.template.yaml:2: ${body[spec][size]} has no value.'}");
    }

    @Test
    void severalDocumentsAreAList() {
        new WidgetFolder(folder)
                .withSteps("""
                        - to: template:fill?name=children&output=objects
                        - to: kube:apply-children?objects=${variable.objects}&types=configmaps&output=children
                        """)
                .with("children.template.yaml", """
                        {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
                        ---
                        {apiVersion: v1, kind: ConfigMap, metadata: {name: b}}
                        """)
                .assertCase("{}", "expect: {effects: [kube:apply ConfigMap shop/a, kube:apply ConfigMap shop/b]}");
    }

    @Test
    void whatJqYieldsWorksInItemsOptionsSimpleAndTheStatus() {
        new WidgetFolder(folder).withSteps("""
                        - setVariable: {name: summary, jq: "{count: (.spec.members | length), first: .spec.members[0].name}"}
                        - split:
                            jq: .spec.members
                            steps:
                              - to: reconcile:item?output=member
                              - setVariable:
                                  name: child
                                  jq: '{apiVersion: "v1", kind: "ConfigMap", metadata: {name: "m\\(variable("summary").count)"}, data: variable("member")}'
                              - to: kube:apply?object=${variable.child}
                        - to: reconcile:status?field=summary&value=${variable.summary}
                        - to: reconcile:ready?reason=Done&message=first is ${variable.summary[first]}
                        """).assertCase("{members: [{name: %s}]}".formatted(TEXT), """
                        expect:
                          message: first is CORP\\nick "x"
                          status: {summary: {count: 1, first: %s}}
                          objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: m1, namespace: shop}, data: {name: %1$s}}]
                        """.formatted(
                        TEXT));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            .spec.name           ; ${variable.value} == 'a'
            .spec.size           ; ${variable.value} == 3 && ${variable.value} > 2 && ${variable.value} != 4
            .spec.size > 2       ; ${variable.value}
            .spec.size > 4       ; ${variable.value} == false
            .spec.none           ; ${variable.value} == null
            .spec                ; ${variable.value[list][0][id]} == 1 && ${variable.value[none]} == null
            .spec.list           ; ${variable.value[0][id]} == 1 && ${variable.value.size()} == 1
            variable("maps")[0].data.a ; ${variable.value} == 'b'
            """)
    void simpleReadsWhatJqYields(String jq, String condition) {
        new WidgetFolder(folder)
                .withSteps("""
                        - to: kube:list?type=configmaps&output=maps
                        - setVariable: {name: count, jq: {expression: length, source: "variable:maps"}}
                        - setVariable: {name: value, jq: '%s'}
                        - filter: {simple: "${variable.count} == 1 && %s", steps: [to: "reconcile:ready?reason=Matched"]}
                        """.formatted(jq, condition))
                .assertCase("{name: a, size: 3, list: [{id: 1}]}", """
                        observed: {objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: m, namespace: shop}, data: {a: b}}]}
                        expect: {reason: Matched}
                        """);
    }

    @Test
    void aFalseFromJqIsFalseInSimple() {
        new WidgetFolder(folder)
                .withSteps("""
                        - setVariable: {name: approved, jq: ".spec.size < 2"}
                        - setVariable: {name: refused, jq: {expression: not, source: "variable:approved"}}
                        - filter: {simple: "${variable.approved}", steps: [to: "http://crm/approved?httpMethod=PUT"]}
                        - filter: {simple: "${variable.refused}", steps: [to: "http://crm/refused?httpMethod=PUT"]}
                        - split:
                            jq: .spec.flags
                            steps: [filter: {simple: "${body}", steps: [to: "http://crm/flag?httpMethod=PUT"]}]
                        """)
                .assertCase("{size: 3, flags: [false, true]}", "expect: {effects: [{path: /refused}, {path: /flag}]}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            .spec.members[]      ; []                     ; []
            .spec.members[]      ; [{name: a, role: b}]   ; [{body: {name: a, role: b}}]
            .spec.members[]      ; [{name: a}, {name: b}] ; [{body: {name: a}}, {body: {name: b}}]
            .spec.members        ; [{name: a, role: b}]   ; [{body: {name: a, role: b}}]
            .spec.members[].name ; [{name: "a,b"}]        ; [{body: "a,b"}]
            .spec.none           ; []                     ; []
            """)
    void aSplitGetsTheSameItemsHoweverManyThereAre(String jq, String members, String effects) {
        new WidgetFolder(folder)
                .withSteps("- split: {jq: '%s', steps: [to: 'http://crm?httpMethod=PUT']}".formatted(jq))
                .assertCase("{members: %s}".formatted(members), "expect: {effects: %s}".formatted(effects));
    }

    @Test
    void anOptionalFieldMayBePartOfAUrl() {
        new WidgetFolder(folder)
                .withSteps("- toD: http://crm/${body?.[spec]?.[owner]}?httpMethod=DELETE")
                .assertCase("{owner: ops}", "expect: {effects: [{method: DELETE, path: /ops}]}");
    }

    @Test
    void aJqConditionThatIsNotABooleanFails() {
        new WidgetFolder(folder)
                .withSteps("- filter: {jq: .spec.ticket, steps: [to: 'reconcile:hold?reason=Ticket']}")
                .assertCase(
                        "{ticket: T-1}",
                        "expect: {message: 'widgets.camel.yaml:6: The jq condition must yield true or false.'}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "é",
                "-a-",
                "CORP\\nick \"x\"",
                "a/b%c",
                "A",
                "a-very-long-name-that-goes-on-and-on-and-on-an-d-on-and-on-and-on-and-on"
            })
    void anyTextGivesALabelOfItsOwn(String text) {
        assertThat(ObjectNames.labelFrom(text))
                .matches(ObjectNames::isLabel)
                .isNotEqualTo(ObjectNames.labelFrom(text + " "));
    }
}
