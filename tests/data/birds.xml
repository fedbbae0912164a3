<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
  <Lexicon id="birds" label="Birds" language="en" email="" license="MIT" version="1">
    <LexicalEntry id="w1">
      <Lemma writtenForm="crane" partOfSpeech="n"/>
      <Sense id="crane-machine" synset="hoist"/>
      <Sense id="crane-bird" synset="wader"/>
    </LexicalEntry>
    <LexicalEntry id="w2">
      <Lemma writtenForm="goose" partOfSpeech="n"/>
      <Form writtenForm="geese"/>
      <Sense id="goose-bird" synset="goose">
        <SenseRelation relType="also" target="crane-bird"/>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="w3">
      <Lemma writtenForm="steel beam" partOfSpeech="n"/>
      <Sense id="beam" synset="girder"/>
    </LexicalEntry>
    <LexicalEntry id="w4">
      <Lemma writtenForm="beside" partOfSpeech="p"/>
      <Sense id="beside" synset="next-to"/>
    </LexicalEntry>
    <Synset id="hoist" ili="in" partOfSpeech="n">
      <Definition>a machine that lifts a load</Definition>
      <SynsetRelation relType="other" target="girder"/>
    </Synset>
    <Synset id="wader" ili="i1" partOfSpeech="n" lexfile="noun.animal">
      <SynsetRelation relType="hypernym" target="bird"/>
    </Synset>
    <Synset id="goose" ili="" partOfSpeech="n">
      <SynsetRelation relType="hypernym" target="bird"/>
    </Synset>
    <Synset id="bird" ili="" partOfSpeech="n"/>
    <Synset id="girder" ili="" partOfSpeech="n"/>
    <Synset id="next-to" ili="" partOfSpeech="p"/>
  </Lexicon>
</LexicalResource>
