package dev.serai.cli;

import picocli.CommandLine.Command;

@Command(
        name = "routes",
        description =
                "Copies the shipped routes out, checks edited ones, and prints their RBAC, Integration and schemas.",
        subcommands = {
            ExportCommand.class,
            ValidateCommand.class,
            RbacCommand.class,
            IntegrationCommand.class,
            SchemaCommand.class
        })
final class RoutesCommand {}
