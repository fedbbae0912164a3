title: spacy-san-wsd
description: Word sense disambiguation for spaCy, by spreading activation over WordNet.

# To override one: spacy project run evaluate . --vars.method irad --vars.sets ALL
vars:
  method: san,san_paper,irad
  sets: senseval2,senseval3
  thesaurus: wordnet
  # Any other options of `san-wsd evaluate`, as in --vars.options=--raw-text
  options: ""
  # What `benchmark` measures. The slow parts are corpus, encoder and plot.
  parts: speed length start build learning
  # Which tables `figures` rewrites. With none named, all of them.
  figures: ""
  # For `fit` and `figures`. assets/README.md says where to get it.
  masc: assets/masc.tar.gz
  source: https://raw.githubusercontent.com/HSLCY/GlossBERT/64d282d5bae75064fc1a0b35fae8b250538411ec/Evaluation_Datasets

directories: [assets, metrics]

# `evaluate` gets the files that it needs, and replaces any whose checksum is wrong.
assets:
  - dest: assets/senseval2/senseval2.data.xml
    url: ${vars.source}/senseval2/senseval2.data.xml
    checksum: "9a61e8d9afdf88703335b08a96a2e6fb"
  - dest: assets/senseval2/senseval2.gold.key.txt
    url: ${vars.source}/senseval2/senseval2.gold.key.txt
    checksum: "57dead32bd6c4d8275cf07b88b42387e"
  - dest: assets/senseval3/senseval3.data.xml
    url: ${vars.source}/senseval3/senseval3.data.xml
    checksum: "d237cfb8f11c6f8f7e3d159ea7996605"
  - dest: assets/senseval3/senseval3.gold.key.txt
    url: ${vars.source}/senseval3/senseval3.gold.key.txt
    checksum: "41191bcd90432ff0567b1a0a2928f3e4"
  - dest: assets/semeval2007/semeval2007.data.xml
    url: ${vars.source}/semeval2007/semeval2007.data.xml
    checksum: "a6af8d9dba6f5a82b173acfe664948b4"
  - dest: assets/semeval2007/semeval2007.gold.key.txt
    url: ${vars.source}/semeval2007/semeval2007.gold.key.txt
    checksum: "1d3e8a10d94f683e2685e7d7358da7e4"
  - dest: assets/semeval2013/semeval2013.data.xml
    url: ${vars.source}/semeval2013/semeval2013.data.xml
    checksum: "df4443be3bba7e9a7aeeb2928c0b87fb"
  - dest: assets/semeval2013/semeval2013.gold.key.txt
    url: ${vars.source}/semeval2013/semeval2013.gold.key.txt
    checksum: "da22c99a7caccde1c7c0096473f40e15"
  - dest: assets/semeval2015/semeval2015.data.xml
    url: ${vars.source}/semeval2015/semeval2015.data.xml
    checksum: "ebeca3e687e71f3900510413d52ced38"
  - dest: assets/semeval2015/semeval2015.gold.key.txt
    url: ${vars.source}/semeval2015/semeval2015.gold.key.txt
    checksum: "e257e6ff4551eb6c49620ab1e7cb679f"
  - dest: assets/ALL/ALL.data.xml
    url: ${vars.source}/ALL/ALL.data.xml
    checksum: "24d096af2ec39e1b72d51dccb03c4b05"
  - dest: assets/ALL/ALL.gold.key.txt
    url: ${vars.source}/ALL/ALL.gold.key.txt
    checksum: "4d68d8d12b44ab197acb6f30256d421f"

commands:
  - name: evaluate
    help: Score methods on the evaluation sets, beside the first-sense and random baselines
    script:
      - >-
        python -m spacy_san_wsd evaluate --method "${vars.method}" --sets "${vars.sets}"
        --thesaurus "${vars.thesaurus}" --assets assets --output metrics ${vars.options}
    no_skip: true

  - name: reproduce
    help: Regenerate the tables and figures of the two papers, beside the published ones
    script: [python -m reproduce]
    no_skip: true

  - name: benchmark
    help: Measure time and memory beside en_core_web_sm and NLTK's Lesk
    script:
      - python -m benchmarks ${vars.parts}
    no_skip: true

  - name: figures
    help: Measure accuracy, and rewrite its tables in the docs
    script:
      - python -m benchmarks.figures "${vars.masc}" ${vars.figures}
    no_skip: true

  - name: ablate
    help: Measure what each feature group adds to the default method
    script:
      - python -m benchmarks.figures "${vars.masc}" ablation
    no_skip: true

  - name: fit
    help: Fit all the weights, on held-out SemCor documents and on MASC's fitting part
    script:
      - python -m spacy_san_wsd.training "${vars.masc}"
      - python -m spacy_san_wsd.training.irad
    no_skip: true

  - name: vectors
    help: Make the table of word vectors from all-MiniLM-L6-v2
    script: [python -m spacy_san_wsd.training.word_vectors]
    no_skip: true
