package dev.drover.sandbox.cli;

import dev.drover.sandbox.Await;
import dev.drover.sandbox.LocalAws;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.Workspace;
import dev.drover.sandbox.installed.InstalledTools;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;

/** Runs the fake CloudFormation in a process of its own, which outlives {@code ./drover sandbox up}. */
public final class CloudFormationServer {
    private static final String URL_FILE = "cloudformation.url";

    private CloudFormationServer() {}

    /** Starts the process, and returns the server's URL. */
    static String start(Workspace workspace, String motoUrl) {
        // A later build replaces the checkout's classes while this process may still load some.
        Path classes = workspace.folder().resolve("classes");
        List<String> classPath =
                new ArrayList<>(List.of(System.getProperty("java.class.path").split(File.pathSeparator)));
        Workspace.io(() -> {
            FileUtils.copyDirectory(new File(classPath.set(0, classes.toString())), classes.toFile());
            return classes;
        });
        Path urlFile = workspace.folder().resolve(URL_FILE);
        // The fake reads AWS's schemas from the installed tools.
        Map<String, String> environment = new HashMap<>(LocalAws.variables(motoUrl));
        environment.put("DROVER_TOOLS", InstalledTools.folder().toString());
        Process server = workspace.start(
                "cloudformation",
                environment,
                OperatorProcess.javaCommand(
                        workspace,
                        List.of(
                                "-cp",
                                String.join(File.pathSeparator, classPath),
                                CloudFormationServer.class.getName(),
                                motoUrl)));
        Await.untilServerReady(
                "CloudFormation",
                server,
                workspace.log("cloudformation"),
                () -> urlFile.toFile().length() > 0);
        return Workspace.io(() -> Files.readString(urlFile));
    }

    /** Serves until the process is killed. The argument is the URL of moto. */
    public static void main(String[] arguments) throws IOException {
        LoggingSystem.get(CloudFormationServer.class.getClassLoader())
                .setLogLevel(LoggingSystem.ROOT_LOGGER_NAME, LogLevel.WARN);
        Files.writeString(Path.of(URL_FILE), new LocalAws(arguments[0]).cloudFormationUrl());
    }
}
