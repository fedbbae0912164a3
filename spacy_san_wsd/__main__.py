from spacy_san_wsd.cli import main

if __name__ == "__main__":
    main()
