package dev.drover.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.app.Drover;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** What a command of the jar printed, when run in this JVM. */
public record Cli(int exit, String out, String err) {
    public static Cli run(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Drover.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Cli(exit, out.toString(), err.toString());
    }

    /** The output of one that must have succeeded. */
    public String passed() {
        assertThat(exit).as(out + err).isZero();
        return out;
    }

    /** All the output of one that must have failed. */
    public String failed() {
        assertThat(exit).as(out + err).isNotZero();
        return out + err;
    }
}
