package dev.drover.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.WidgetFolder;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that a custom route's failure names the file, the line and the cause, and shows neither Java nor data. */
class FailureWordingTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            setVariable: {name: a, simple: '${body[spec][none][size]}'}       | cannot be read, because a field on the way is missing
            setVariable: {name: a, simple: '${body[spec][list][3]}'}          | cannot be read, because a field on the way is missing
            setVariable: {name: a, jq: '.spec.password + 1'}                  | jq: string and number (1) cannot be added
            setVariable: {name: a, jq: 'error("no such plan")'}               | jq: no such plan
            unmarshal: {json: {}}                                             | needs text, but got an object or a list
            setBody: {simple: '${body[spec][password]}'}, unmarshal: {json: {}} | The text is not the JSON that this step expects
            validate: {simple: '${body[spec][list]} == null'}                 | is not met
            to: 'http://crm/a?httpMethod=GET&key=hunter2'                     | http://crm/a answered with the status 503.
            throwException: {exceptionType: java.lang.IllegalStateException, message: the plan is closed} | the plan is closed
            to: 'kube:apply?object=${body[spec][password]}'                   | kube:apply was given something that is not
            """)
    void aFailureHasItsLineAndItsCause(String steps, String cause) {
        String output = new WidgetFolder(folder)
                .withSteps("- log: first\n- step: {steps: [%s]}".formatted(steps))
                .verify("{password: hunter2, list: [1]}", "replies: [{to: http, status: 503}]\nexpect: {reason: None}")
                .assertFailureAndGetOutput();

        assertThat(output)
                .contains("the reason is Error: " + folder.resolve("widgets.camel.yaml") + ":7: ", cause)
                .doesNotContain("java.", "org.apache", "Exception", "hunter2");
    }

    @Test
    void aFailureKeepsItsClassForDoCatchAndNamesTheInnermostStep() {
        new WidgetFolder(folder).withSteps("""
                        - doTry:
                            steps:
                              - log: first
                              - to: http://crm/a?httpMethod=GET
                            doCatch:
                              - exception: [org.apache.camel.http.base.HttpOperationFailedException]
                                steps: [to: "reconcile:stalled?reason=Refused"]
                        """).assertCase("{}", """
                        replies: [{to: http, status: 403}]
                        expect: {reason: Refused, message: "widgets.camel.yaml:9: http://crm/a answered with the status 403."}
                        """);
    }
}
