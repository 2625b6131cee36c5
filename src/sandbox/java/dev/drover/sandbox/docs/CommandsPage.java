package dev.drover.sandbox.docs;

import static java.util.stream.Collectors.joining;

import picocli.CommandLine;

/** Renders the reference page of commands from their own help texts. */
final class CommandsPage {
    private static final int HELP_WIDTH = 110;
    private static final String PAGE = """
            # Commands

            `./drover docs` generates this page from the help of each command.

            ## Commands of the jar

            The launcher `./drover`, `java -jar drover.jar` and the operator's image all take these commands.

            %s
            ## Commands of a checkout

            Only the launcher has these commands. It also has [`test`](../internals/testing.md) and
            [`images`](../getting-started/install.md#1-build-and-push-the-images).

            %s""";

    private CommandsPage() {}

    static String render(CommandLine jarCommands, CommandLine checkoutCommands) {
        return PAGE.formatted(sections(jarCommands), sections(checkoutCommands));
    }

    private static String sections(CommandLine parent) {
        return parent.getSubcommands().values().stream()
                .filter(command -> !command.getCommandSpec().usageMessage().hidden())
                .map(CommandsPage::section)
                .collect(joining("\n"));
    }

    private static String section(CommandLine command) {
        String help = command.setUsageHelpWidth(HELP_WIDTH).getUsageMessage(CommandLine.Help.Ansi.OFF);
        return "### " + command.getCommandName() + "\n\n```text\n" + help.replaceAll("(?m) +$", "") + "```\n";
    }
}
