package dev.drover.app;

import dev.drover.routing.source.InvalidFilesException;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Provides the entry point and the command line of {@code drover.jar}. The default command is {@code run}. */
@Command(
        name = "drover",
        description = "A Kubernetes operator whose decisions are Apache Camel YAML routes.",
        subcommands = {
            RunCommand.class,
            NewCommand.class,
            CheckCommand.class,
            VerifyCommand.class,
            RbacCommand.class,
            PlanCommand.class,
            StatusCommand.class,
            ExplainCommand.class,
            RoutesCommand.class,
            CdsTrainingCommand.class
        })
public final class Drover {
    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows the help for the command.",
            scope = CommandLine.ScopeType.INHERIT)
    boolean help;

    private Drover() {}

    public static void main(String[] args) {
        boolean runsOperator =
                args.length == 0 || args[0].equals("run") || (args[0].startsWith("--") && !args[0].equals("--help"));
        if (!runsOperator) {
            // Every command except "run" prints its own results and errors, so log lines would only be noise.
            LoggingSystem.get(Drover.class.getClassLoader()).setLogLevel(/* loggerName= */ null, LogLevel.OFF);
            System.exit(commandLine().execute(args));
        }
        // Put "run" first, whether or not the user typed it.
        int exitCode = commandLine()
                .execute(Stream.concat(
                                Stream.of("run"),
                                Stream.of(args).skip(args.length > 0 && args[0].equals("run") ? 1 : 0))
                        .toArray(String[]::new));
        // After a successful start, the operator's own threads keep the process alive.
        if (exitCode != 0) {
            System.exit(exitCode);
        }
    }

    public static CommandLine commandLine() {
        return new CommandLine(new Drover())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, line, parsed) -> {
                    LoggerFactory.getLogger(Drover.class).debug("The command failed", failure);
                    line.getErr()
                            .println(
                                    failure instanceof InvalidFilesException
                                            ? failure.getMessage()
                                            : "drover: " + StartupFailureMessage.describe(failure));
                    return 1;
                });
    }
}
