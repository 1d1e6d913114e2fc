"""Reads each folder's lineage with Python's csv and Biopython, and checks that the rows, the tree
and the run's metrics tell one story. Prints the number of creatures and how deep the tree is."""
import csv
import json
import sys
from collections import Counter

from Bio import Phylo


def check_rows(rows, metrics):
    for row in rows.values():
        born, dead = float(row["birth"]), row["death"] != ""
        assert dead == (row["cause"] != ""), row
        assert not dead or float(row["death"]) >= born, row
        if row["parent"]:
            parent = rows[row["parent"]]
            assert int(row["generation"]) == int(parent["generation"]) + 1, row
            assert born >= float(parent["birth"]) and row["category"] == parent["category"], row
            salp = {"oozooid": "chain", "chain": "oozooid"}
            assert row["kind"] == salp.get(parent["kind"], parent["kind"]), row
        else:
            assert row["generation"] == "0", row

    counted = Counter()
    for row in rows.values():
        whole = {row["category"], "salps"} if row["category"] else {row["kind"]}
        for name in whole | {row["state"]}:
            counted[name + ".births"] += row["parent"] != "" and name in whole
            counted[name + ".count"] += row["cause"] == ""
            counted[name + ".deaths"] += row["cause"] != ""
            counted[name + ".deaths_" + row["cause"]] += 1
            counted[name + "." + row["kind"] + "s"] += row["cause"] == ""
            counted[name + ".larvae"] += row["cause"] == "" and row["state"] == "larva"
    checked = ("births", "count", "deaths", "oozooids", "chains", "larvae")
    for name, value in metrics.items():
        entity, metric = name.split(".", 1)
        if metric == "births" and entity + ".entered" in metrics:
            continue  # a stage's own are by the parent's stage at the time, which no row holds
        if metric in checked or metric.startswith("deaths_"):
            assert counted[name] == value, (name, counted[name], value)


def check_tree(tree, rows):
    unseen, deepest = set(rows), 0
    waiting = [(child, "", 0) for child in tree.root.clades]
    while waiting:
        node, parent, since = waiting.pop()
        unseen.remove(node.name)
        row = rows[node.name]
        assert row["parent"] == parent, row
        assert abs(since + node.branch_length - float(row["birth"])) < 1e-6, row
        deepest = max(deepest, int(row["generation"]))
        waiting += [(child, node.name, float(row["birth"])) for child in node.clades]
    assert not unseen
    return deepest


for folder in sys.argv[1:]:
    with open(folder + "/lineage.csv", encoding="utf-8-sig", newline="") as file:
        table = list(csv.DictReader(file, strict=True))
    by_id = {row["id"]: row for row in table}
    assert len(by_id) == len(table) and all(None not in row.values() for row in table)
    with open(folder + "/results.json", encoding="utf-8") as file:
        check_rows(by_id, json.load(file)["metrics"])
    print(len(table), check_tree(Phylo.read(folder + "/lineage.nwk", "newick"), by_id))
