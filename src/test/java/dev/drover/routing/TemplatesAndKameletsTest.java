package dev.drover.routing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests route templates and Kamelets. */
class TemplatesAndKameletsTest extends RouteFolderTestBase {

    private static final String TEMPLATE = """
            - routeTemplate:
                id: note
                parameters:
                  - name: field
                  - {name: text, defaultValue: nothing}
                  - {name: retry, required: false}
                from:
                  uri: direct:{{field}}
                  steps:
                    - to: {id: set, uri: "reconcile:status?field={{field}}&value={{text}}"}
                    - to: reconcile:progressing?reason=Noted&retry={{?retry}}
            """;

    private static final String USES = """
            - templatedRoute:
                routeTemplateRef: note
                routeId: first
                parameters:
                  - {name: field, value: first}
                  - {name: text, value: "R&D: C++ 100%20"}
            - templatedRoute:
                routeTemplateRef: note
                parameters: [{name: field, value: second}]
            """;

    /** The Kamelet's first step is on line 15. */
    private static final String KAMELET = """
            apiVersion: camel.apache.org/v1
            kind: Kamelet
            metadata: {name: %s}
            spec:
              definition:
                required: [room]
                properties:
                  room: {type: string}
                  level: {type: string, default: info, enum: [info, alarm]}
                  thread: {type: string}
              template:
                from:
                  uri: %s
                  steps:
            """;

    private static final String POST = """
            - setBody: {simple: "{{level}} ${body[metadata][name]}"}
            - to:
                uri: http://chat.example/{{room}}
                parameters: {httpMethod: POST, thread: "{{?thread}}"}
            """;

    @Test
    void aTemplateIsFilledInForEachUseAndValuesStayValues() {
        write("template.camel.yaml", TEMPLATE);
        write("uses.camel.yaml", USES);
        write("a.camel.yaml", entry("- to: direct:first\n- to: direct:second"));

        assertThat(customRouteIds()).containsExactlyInAnyOrder("widgets", "first", "uses");
        verify("expect: {reason: Noted, status: {first: 'R&D: C++ 100%20', second: nothing}}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Ref: note            | Ref: noet           | uses.camel.yaml:2      | Did you mean note?
            {name: text, value   | {name: txt, value   | uses.camel.yaml:6      | Did you mean text?
            - name: field        | - name: other       | uses.camel.yaml:1      | needs the parameter other
            {{?retry}}           | {{retry}}           | template.camel.yaml:11 | The parameter retry has no value
            reconcile:progressing | reconcile:progresing | template.camel.yaml:11 | Did you mean progressing?
            {id: set,            | {di: set,           | template.camel.yaml:10 | no step or field "di"
            """)
    void aMistakeIsReportedInTheFileThatHasIt(String right, String wrong, String location, String advice) {
        write("template.camel.yaml", TEMPLATE.replace(right, wrong));
        write("uses.camel.yaml", USES.replace(right, wrong));
        write("a.camel.yaml", entry("- to: direct:first\n- to: direct:second"));

        assertThat(errors()).first().asString().startsWith(location + ": ").contains(advice);
    }

    @Test
    void aSinkIsSeenByCasesAndHeldBackByTheGuard() {
        writeKamelet("chat", "kamelet:source", POST);
        write("a.camel.yaml", entry("- to: kamelet:chat?room=ops"));

        verify("expect: {effects: [{to: 'http://chat.example/ops', body: info w}]}");
        verify("{drover.dev/suspend: 'true'}", "expect: {effects: [], reason: Suspended}");
    }

    @Test
    void aFailureNamesTheKameletsLineAndReachesTheCallersDoCatch() {
        writeKamelet("chat", "kamelet:source", POST);
        String reply = "replies: [{to: 'http://chat', error: refused}]\n";

        write("a.camel.yaml", entry("- to: {uri: kamelet, parameters: {templateId: chat, room: ops}}"));
        verify(reply + "expect: {reason: Error, message: 'chat.kamelet.yaml:16: '}");

        write("a.camel.yaml", entry("""
                - doTry:
                    steps: [kamelet: {name: chat, parameters: {room: ops}}]
                    doCatch:
                      - exception: [java.lang.Exception]
                        steps: [to: "reconcile:hold?reason=Caught"]
                """));
        verify(reply + "expect: {reason: Caught}");
    }

    @Test
    void aSourceStartsTheRouteAndTheStepsAfterAnActionRunAtItsSink() {
        writeKamelet("widgets", "reconcile:widgets.example.com", """
                - setVariable: {name: room, constant: "{{room}}"}
                - to: kamelet:sink
                """);
        writeKamelet("parts", "kamelet:source", """
                - split:
                    simple: ${body[spec][parts]}
                    steps: [to: "kamelet:sink"]
                """);
        writeKamelet("prefix", "kamelet:source", """
                - setBody: {simple: "{{room}}-${body}"}
                - to: kamelet:sink
                """);
        write("a.camel.yaml", """
                - from:
                    uri: kamelet:widgets
                    parameters: {room: ops}
                    steps:
                      - kamelet: parts?room=any
                      - kamelet: prefix?room=x
                      - kamelet: prefix?room=y
                      - toD: http://chat.example/${variable.room}?httpMethod=POST
                """);

        verify("""
                expect:
                  effects: [{to: "http://chat.example/ops", body: y-x-a}, {to: "http://chat.example/ops", body: y-x-b}]
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            to: kamelet:caht?room=a                | log: a                  | a.camel.yaml:6       | Did you mean chat?
            to: kamelet:chat                       | log: a                  | a.camel.yaml:6       | needs the parameter room
            to: kamelet:chat?room=a&level=alram    | log: a                  | a.camel.yaml:6       | Did you mean alarm?
            toD: kamelet:chat?room=${body}         | log: a                  | a.camel.yaml:6       | parameters are fixed
            enrich: {constant: "kamelet:chat"}     | log: a                  | a.camel.yaml:6       | cannot be named here
            to: kamelet:sink                       | log: a                  | a.camel.yaml:6       | Only a Kamelet can
            to: kamelet:chat?room=a                | to: kamelet:chat?room=b | chat.kamelet.yaml:15 | uses itself
            to: kamelet:chat?room=a                | log: ${variable.nwo}    | chat.kamelet.yaml:15 | Did you mean now?
            to: kamelet:chat?room=a                | to: kafka:{{room}}      | chat.kamelet.yaml:15 | camel-kafka
            """)
    void aMistakeInAKameletOrItsUseIsReportedAtItsLine(String use, String step, String location, String advice) {
        writeKamelet("chat", "kamelet:source", "- " + step);
        write("a.camel.yaml", entry("- " + use));

        assertOneError(location, advice);
    }

    private void writeKamelet(String name, String from, String steps) {
        write(name + ".kamelet.yaml", KAMELET.formatted(name, from) + steps.indent(8));
    }
}
