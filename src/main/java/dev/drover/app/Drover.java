package dev.drover.app;

import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command line of {@code drover.jar}. With no command it means {@code run}. */
@Command(
        name = "drover",
        description = "A Kubernetes operator whose decisions are Apache Camel YAML routes.",
        subcommands = RunCommand.class,
        scope = CommandLine.ScopeType.INHERIT)
public final class Drover {

    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.",
            scope = CommandLine.ScopeType.INHERIT)
    boolean help;

    private Drover() {}

    public static void main(String[] args) {
        boolean implied = args.length == 0 || (args[0].startsWith("--") && !args[0].equals("--help"));
        String[] line =
                implied ? Stream.concat(Stream.of("run"), Stream.of(args)).toArray(String[]::new) : args;
        int exitCode = new CommandLine(new Drover()).execute(line);
        // After a good start, the operator's own threads keep the process alive.
        if (exitCode != 0) {
            System.exit(exitCode);
        }
    }
}
