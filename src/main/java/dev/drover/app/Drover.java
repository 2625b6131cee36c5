package dev.drover.app;

import dev.drover.routing.source.InvalidFilesException;
import java.io.IOException;
import java.util.List;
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
            RoutesCommand.class
        })
public final class Drover {
    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows the help for the command.",
            scope = CommandLine.ScopeType.INHERIT)
    boolean help;

    private Drover() {}

    public static void main(String[] args) throws InterruptedException {
        boolean runsOperator =
                args.length == 0 || args[0].equals("run") || (args[0].startsWith("--") && !args[0].equals("--help"));
        if (!runsOperator) {
            // Every command except "run" prints its own results and errors, so log lines would only be noise.
            LoggingSystem.get(Drover.class.getClassLoader()).setLogLevel(/* loggerName= */ null, LogLevel.OFF);
            System.exit(commandLine().execute(args));
        }
        List<String> settings = Stream.of(args)
                .skip(args.length > 0 && args[0].equals("run") ? 1 : 0)
                .toList();
        if (settings.contains("--help") || settings.contains("-h")) {
            System.exit(commandLine().execute("run", "--help"));
        }
        // The operator has no options but settings, so it starts without the cost of building the command line. After a
        // successful start, its own threads keep the process alive.
        try {
            if (TunedJvm.wanted()) {
                System.exit(TunedJvm.run(settings));
            }
            TunedJvm.endWithLauncher();
            RunCommand.start(settings);
        } catch (IOException | RuntimeException e) {
            System.err.println(describe(e));
            System.exit(1);
        }
    }

    public static CommandLine commandLine() {
        return new CommandLine(new Drover())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, line, parsed) -> {
                    line.getErr().println(describe(failure));
                    return 1;
                });
    }

    private static String describe(Exception failure) {
        LoggerFactory.getLogger(Drover.class).debug("The command failed", failure);
        return failure instanceof InvalidFilesException
                ? String.valueOf(failure.getMessage())
                : "drover: " + StartupFailureMessage.describe(failure);
    }
}
