// Sentences to try, each in another format. They were written and tagged by a language model.

const TAGGED = "The tags are model-labelled.";

export const EXAMPLES = [
  {
    name: "Faroese",
    lang: "Faroese",
    hint: `Faroese as word/TAG pairs, a sentence a line. ${TAGGED}`,
    text: `\
Hundurin/NOUN sá/VERB ein/DET lítlan/ADJ fugl/NOUN í/ADP garðinum/NOUN ./PUNCT
Vit/PRON sigla/VERB til/ADP Nólsoyar/PROPN ,/PUNCT um/SCONJ veðrið/NOUN er/AUX gott/ADJ ./PUNCT
Omma/NOUN mín/PRON hevur/AUX bundið/VERB eina/DET nýggja/ADJ troyggju/NOUN ./PUNCT
Børnini/NOUN lesa/VERB bøkur/NOUN og/CCONJ syngja/VERB gamlar/ADJ sangir/NOUN ./PUNCT
`,
  },
  {
    name: "Breton",
    lang: "Breton",
    hint: `Breton as a table, a word a row. ${TAGGED}`,
    text: `\
Sentence,Word,POS,Gloss
1,Ar,DET,the
1,c'hi,NOUN,dog
1,bihan,ADJ,small
1,a,AUX,PTCL
1,zebr,VERB,eats
1,bara,NOUN,bread
1,.,PUNCT,.
2,Warc'hoazh,ADV,tomorrow
2,e,AUX,PTCL
2,preno,VERB,will.buy
2,Yann,PROPN,Yann
2,ul,DET,a
2,levr,NOUN,book
2,nevez,ADJ,new
2,evit,ADP,for
2,e,DET,his
2,vamm,NOUN,mother
2,.,PUNCT,.
`,
  },
  {
    name: "Persian",
    lang: "Persian",
    hint: `Persian, a word and its tag on each line. ${TAGGED}`,
    text: `\
دختر\tNOUN
کوچک\tADJ
یک\tDET
کتاب\tNOUN
تازه\tADJ
خرید\tVERB
.\tPUNCT

ما\tPRON
فردا\tADV
با\tADP
قطار\tNOUN
به\tADP
شیراز\tPROPN
می\u200cرویم\tVERB
.\tPUNCT
`,
  },
  {
    name: "Glossed",
    lang: "Turkish",
    hint: "Turkish as typed examples, tagged from their glosses. They are model-written.",
    text: `\
(1) Küçük çocuk-lar bahçe-de   top  oynu-yor.
    small child-PL  garden-LOC ball play-PROG
    ‘The small children are playing ball in the garden.’

(2) Ben dün       anne-m-e            uzun bir  mektup yaz-dı-m.
    1SG yesterday mother-1SG.POSS-DAT long INDF letter write-PST-1SG
    ‘Yesterday I wrote my mother a long letter.’
`,
  },
  {
    name: "Plain text",
    lang: "English",
    hint:
      "Plain text is split and tagged first. The tagger knows these common English words. " +
      "It errs far more on rare words and unknown languages.",
    text: `\
We will visit the island in the summer if the weather is good. \
The children found a small boat on the beach.
`,
  },
];
