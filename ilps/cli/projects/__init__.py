"""`projects`. Its commands may run while the service does."""

from typer import Typer

from ilps.cli.projects import files, history, lexicon, managing, releasing

projects = Typer(help="Make projects, exchange files with them, and undo.", rich_markup_mode=None)

projects.command("list")(managing.list_projects)
projects.command("import")(files.import_file)
projects.command("add")(files.add_texts)
projects.command("export")(files.export_project)
projects.command("release")(releasing.release_project)
projects.command("validate")(releasing.validate_project)
projects.command("texts")(files.list_texts)
projects.command("remove")(files.remove)
projects.command("history")(history.show_history)
projects.command("undo")(history.undo_changeset)
projects.command("conflicts")(history.show_conflicts)
projects.command("resolve")(history.resolve_conflict)
projects.command("settings")(managing.project_settings)
projects.command("lexicon")(lexicon.project_lexicon)
projects.command("rename")(managing.rename_project)
projects.command("delete")(managing.delete_project)
projects.command("restore")(managing.restore_project)
projects.command("erase")(managing.erase_project)
