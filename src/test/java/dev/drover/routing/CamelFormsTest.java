package dev.drover.routing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.component.model.json.Json;
import dev.drover.routing.catalog.CatalogEntry;
import dev.drover.routing.catalog.ComponentScheme;
import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceFile;
import dev.drover.testing.Cli;
import java.io.IOException;
import java.util.List;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.io.ClassPathResource;

/** Tests the forms in which Camel's tools write routes, and the errors for what Drover cannot run. */
class CamelFormsTest extends RouteFolderTestBase {

    private static final String KAOTO = """
            - route:
                id: route-1234
                from:
                  id: from-1
                  uri: reconcile
                  parameters:
                    target: widgets.example.com
                  steps:
                    - to:
                        id: to-1
                        uri: kube
                        parameters:
                          operation: get
                          type: configmaps
                          name: ${body[metadata][name]}
                          output: settings
                    - choice:
                        id: choice-1
                        when:
                          - id: when-1
                            expression:
                              simple:
                                expression: ${variable.settings} == null
                            steps:
                              - to:
                                  id: to-2
                                  uri: direct
                                  parameters:
                                    name: announce
                        otherwise:
                          id: otherwise-1
                          steps: []
            - route:
                id: route-5678
                from:
                  uri: direct
                  parameters: {name: announce}
                  steps:
                    - to: {uri: template, parameters: {operation: fill, name: note, output: note}}
                    - setBody: {expression: {simple: {expression: "${variable.note[text]}"}}}
                    - to: {uri: hook, parameters: {target: before-announce}}
                    - to: {uri: outbox, parameters: {target: chat}}
                    - to: {uri: "reconcile:requeue?retry=1h", parameters: {}}
                    - to: {uri: reconcile, parameters: {target: hold, reason: NoSettings}}
            - from:
                uri: hook
                parameters: {target: before-announce}
                steps:
                  - to: {uri: reconcile, parameters: {target: event, reason: Announced}}
            - from:
                uri: outbox
                parameters: {target: chat}
                steps:
                  - to: {uri: https, parameters: {httpUri: "chat.example/rooms?room=1", httpMethod: POST}}
            - from:
                uri: leader
                parameters: {target: "custom:timer:tick", period: 1000}
                steps: [log: tick]
            """;

    @Test
    void kaotosFormRunsAsTheShortFormDoes() {
        write("a.camel.yaml", KAOTO);
        write("note.template.yaml", "text: hello\n");

        assertThat(check()).contains("0 error(s), 0 warning(s)");
        verify("""
                expect:
                  reason: NoSettings
                  events: [Announced]
                  effects: ["outbox:chat", {to: "https://chat.example/rooms", body: hello}]
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            operation: get          | operation: gte          | 11 | Did you mean get?
            operation: get          | fresh: true             | 11 | kube: needs its operation
            ${variable.settings}    | ${variable.setings}     | 22 | Did you mean settings?
            {target: hold, reason:  | {target: hold, reasn:   | 44 | Did you mean reason?
            """)
    void theChecksSeeThroughKaotosForm(String right, String wrong, int line, String advice) {
        write("a.camel.yaml", KAOTO.replace(right, wrong));
        write("note.template.yaml", "text: hello\n");

        assertThat(errors())
                .first()
                .asString()
                .startsWith("a.camel.yaml:" + line + ": ")
                .contains(advice);
    }

    @Test
    void everyComponentOfDroverTakesItsPathByTheNameInItsCatalogEntry() throws IOException {
        assertThat(EndpointUri.DROVER_SCHEMES)
                .containsExactlyInAnyOrderElementsOf(
                        ComponentScheme.ALL.stream().map(ComponentScheme::name).toList());
        for (String scheme : EndpointUri.DROVER_SCHEMES) {
            String pathName = Json.parse(CatalogEntry.text(scheme).getBytes(UTF_8), JsonNode.class)
                    .at("/component/syntax")
                    .asText()
                    .replace(scheme + ":", "");
            String route = "- from: {uri: %s, parameters: {%s: x}, steps: []}".formatted(scheme, pathName);

            assertThat(RouteSet.builtIn(List.of())
                            .with(List.of(new SourceFile("a.camel.yaml", route)))
                            .consumersOf(scheme + ":x"))
                    .as(route)
                    .hasSize(1);
        }
    }

    @Test
    void aRouteWithoutAnIdIsNamedAfterItsFile() {
        write("my clock.camel.yml", """
                - from: {uri: "timer:a", steps: [log: a]}
                - route: {id: my-clock-2, from: {uri: "timer:b", steps: [log: b]}}
                - route: {from: {uri: "timer:c", steps: [log: c]}}
                """);

        assertThat(customRouteIds()).containsExactly("my-clock", "my-clock-2", "my-clock-3");
        assertThat(Cli.run("routes", "--routes", folder).assertSuccessAndGetOutput())
                .containsPattern("my-clock-3 +added .*my clock.camel.yml:3");
    }

    @Test
    void theNameOfAFileReplacesNoBuiltInRoute() {
        write("release-act.camel.yaml", "- from: {uri: 'timer:a', steps: [log: a]}");

        assertOneError("release-act.camel.yaml:1", "This route needs an id");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            to: smtps:mail.example                               | org.apache.camel:camel-mail.
            to: {uri: slack, parameters: {channel: a}}           | org.apache.camel:camel-slack.
            setBody: {groovy: "1 + 1"}                           | language groovy needs the Maven artifact org.apache.camel:camel-groovy.
            setBody: {expression: {js: {expression: "1"}}}       | camel-javascript.
            setBody: {language: {language: mvel, expression: a}} | camel-mvel.
            to: language:python:1                                | camel-python.
            marshal: {yaml: {}}                                  | camel-snakeyaml.
            unmarshal: {json: {library: Gson}}                   | camel-gson.
            to: dataformat:csv:marshal                           | data format csv needs the Maven artifact org.apache.camel:camel-csv.
            saga: {steps: [log: a]}                              | camel-lra.
            setBody: {jq: ".spec.[["}                            | jq cannot read this
            setBody: {jsonpath: "$.spec[?("}                     | jsonpath cannot read this
            """)
    void whatCannotRunIsReportedAtItsLine(String step, String advice) {
        write("a.camel.yaml", entry("- log: first\n- " + step));

        assertOneError("a.camel.yaml:7", advice);
    }

    @Test
    void aSyntaxErrorInABlockOfJqIsReportedAtItsOwnLine() {
        write("a.camel.yaml", entry("""
                - setBody:
                    jq: |
                      {
                        a: 1,
                        b: ]
                      }
                """));

        assertOneError("a.camel.yaml:10", "jq cannot read this");
    }

    @Test
    void theArtifactsAreThoseOfThisVersionOfCamel() throws IOException {
        assertThat(new ClassPathResource("camel/artifacts.properties").getContentAsString(UTF_8))
                .contains("of Camel " + new DefaultCamelContext(/* init= */ false).getVersion() + ".");
    }

    @ParameterizedTest
    @CsvSource({
        "restConfiguration, camel.rest.*",
        "intercept, routeConfiguration",
        "interceptSendToEndpoint, direct: route"
    })
    void aRefusedTopLevelItemSaysWhatToDoInstead(String key, String advice) {
        write("a.camel.yaml", entry("- log: a") + "- " + key + ": {}");

        assertOneError("a.camel.yaml:7", advice);
    }

    @Test
    void jsonpathReadsTheResource() {
        write("a.camel.yaml", entry("""
                - setVariable: {name: part, jsonpath: "$.spec.parts[1]"}
                - filter:
                    jsonpath: $.spec[?(@.size > 2)]
                    steps:
                      - to: reconcile:hold?reason=Large&message=part ${variable.part}
                """));

        verify("expect: {reason: Large, message: part b}");
    }

    @Test
    void nestedBracesBesideAPlaceholderAreRefusedAtTheirLine() {
        write(
                "a.camel.yaml",
                entry("- setBody: {jq: '{a: {b: \"{{secret:crm/token}}\"}}'}\n- to: http://crm?httpMethod=PUT"));

        assertOneError("a.camel.yaml:6", "Write } } with a space.");
    }
}
