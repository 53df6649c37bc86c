from ilps.projects.release.details import Details
from ilps.projects.release.files import release_into
from ilps.projects.release.stored import remember
from ilps.projects.release.treebank import make_treebank

NAMED = {"treebank": "Tales", "lang": "fo"}
TEST_FILE = "fo_tales-ud-test.conllu"


def block(sent_id, forms="Dogs bark", comments="", misc="_"):
    """A tree whose last word is the root. Its first has the `misc`."""
    *others, last = forms.split()
    rows = [
        f"{id}\t{form}\t_\tADV\t_\t_\t{len(others) + 1}\tadvmod\t_\t{misc if id == 1 else '_'}\n"
        for id, form in enumerate(others, 1)
    ]
    root = f"{len(others) + 1}\t{last}\t_\tVERB\t_\t_\t0\troot\t_\t_\n"
    return f"{comments}# sent_id = {sent_id}\n# text = {forms}\n{''.join(rows)}{root}\n"


def treebank(project, **details):
    return make_treebank(project, Details(**NAMED | details))


def conllu(project, **details):
    return "".join(each.block for each in treebank(project, **details).sentences)


def release(project, place, force=False, **details):
    """Gives the folder, and the warnings."""
    remember(project, Details(**NAMED | details))
    folder = release_into(project, made := make_treebank(project), place, force=force)
    return folder, " ".join(made.warnings.messages())


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}
