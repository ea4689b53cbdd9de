package dev.serai.cli;

import picocli.CommandLine.Command;

@Command(
        name = "routes",
        description = "Copies the shipped routes out, checks edited ones, and prints the RBAC that they need.",
        subcommands = {ExportCommand.class, ValidateCommand.class, RbacCommand.class})
final class RoutesCommand {}
